/**
 * The table as a catalog has it, and how that must agree with the resource. Each kind of catalog
 * has a package below, and a line in {@link dev.hivespeedy.catalog.Connector#of}.
 */
package dev.hivespeedy.catalog;
