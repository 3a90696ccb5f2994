/** Iceberg tables in a REST catalog. */
package dev.hivespeedy.catalog.rest;
