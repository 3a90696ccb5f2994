/**
 * What all catalogs share: how they describe a table and its partitions, and the checks that a
 * table agrees with its resource. Each kind of catalog has a subpackage, and {@code
 * catalog.connect} chooses among them.
 */
package dev.hivespeedy.catalog;
