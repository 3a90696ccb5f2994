/**
 * Drops the rows whose key a partition already has. {@code RowKeys} hashes the keys, a {@code
 * KeyWindow} holds those of some rows, and a {@code HashStore} has those of all earlier rows in
 * files. {@code Deduplicator} ties them together. docs/deduplication.md explains the method.
 */
package dev.hivespeedy.convert.dedup;
