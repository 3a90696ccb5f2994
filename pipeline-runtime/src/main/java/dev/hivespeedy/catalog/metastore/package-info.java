/** The Hive metastore, over Thrift. */
package dev.hivespeedy.catalog.metastore;
