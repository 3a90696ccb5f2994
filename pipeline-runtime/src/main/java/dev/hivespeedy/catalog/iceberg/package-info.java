/** Iceberg tables in any kind of catalog, through Iceberg's own library. */
package dev.hivespeedy.catalog.iceberg;
