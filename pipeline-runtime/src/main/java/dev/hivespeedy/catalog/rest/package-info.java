/** Iceberg's REST catalogs. */
package dev.hivespeedy.catalog.rest;
