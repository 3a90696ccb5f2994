/** The AWS Glue Data Catalog. */
package dev.hivespeedy.catalog.glue;
