/** Buffers and byte-level tools that let the hot path run without allocating. */
package dev.hivespeedy.format.bytes;
