/** Parquet files, joined from row groups. */
package dev.hivespeedy.format.parquet;
