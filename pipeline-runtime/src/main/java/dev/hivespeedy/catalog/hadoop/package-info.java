/** Iceberg tables without a catalog. */
package dev.hivespeedy.catalog.hadoop;
