/** Opens the catalog that a resource names. Only this package knows every kind of catalog. */
package dev.hivespeedy.catalog.connect;
