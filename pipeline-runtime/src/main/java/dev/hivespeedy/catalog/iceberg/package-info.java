/** Iceberg tables, through Iceberg's own library. */
package dev.hivespeedy.catalog.iceberg;
