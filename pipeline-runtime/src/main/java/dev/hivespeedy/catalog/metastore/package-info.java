/** Hive and Iceberg tables in a Hive metastore, which is called over Thrift. */
package dev.hivespeedy.catalog.metastore;
