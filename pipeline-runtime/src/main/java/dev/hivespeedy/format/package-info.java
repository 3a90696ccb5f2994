/** Reads raw files and writes table files, on bytes, knowing neither Flink nor the store. */
package dev.hivespeedy.format;
