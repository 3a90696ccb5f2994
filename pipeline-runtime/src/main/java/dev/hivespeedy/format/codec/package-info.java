/** The compression codecs. Each file format adds its own framing around their output. */
package dev.hivespeedy.format.codec;
