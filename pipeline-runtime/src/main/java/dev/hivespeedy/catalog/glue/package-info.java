/** Hive and Iceberg tables in the AWS Glue Data Catalog. */
package dev.hivespeedy.catalog.glue;
