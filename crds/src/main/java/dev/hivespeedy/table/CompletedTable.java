package dev.hivespeedy.table;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import java.util.Optional;

/**
 * The last stage of a table: a {@link Table} together with the exact encoding of its files. A
 * catalog may supply the columns, the delimiters and Iceberg's field ids of that encoding.
 */
public record CompletedTable(Table table, Encoding encoding) {
  /** Empty if the table's catalog has a say in the encoding, and so must be asked. */
  public static Optional<CompletedTable> withoutCatalog(Table table) {
    EncodingSettings settings = table.encoding();
    boolean catalogHasDetails =
        table.catalog() != null
            && (settings.serde() == Serde.COLUMNAR || settings.format() == FileFormat.ICEBERG);
    return catalogHasDetails
        ? Optional.empty()
        : settings.withListedColumns().map(encoding -> new CompletedTable(table, encoding));
  }
}
