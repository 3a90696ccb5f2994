/**
 * Registers the file formats, and has Hive's names for types and folders. The packages below it
 * read raw files and write table files. They work on bytes, and know neither Flink nor the store.
 */
package dev.hivespeedy.format;
