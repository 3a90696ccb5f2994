/**
 * The registered file formats, and Hive's names for types and folders. Its packages read raw files
 * and write table files, on bytes, knowing neither Flink nor the store.
 */
package dev.hivespeedy.format;
