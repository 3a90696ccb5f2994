/** Compression, with no framing of any file format. */
package dev.hivespeedy.format.codec;
