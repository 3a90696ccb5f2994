package dev.hivespeedy.catalog;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.table.CatalogLink;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.CompletedTable;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.WrittenTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Compares a resource with its table in the catalog, and creates or extends that table. Each method
 * throws {@link InvalidTableException} if the two disagree.
 */
public record CatalogEntry(CatalogLink link, Catalog catalog) {
  /**
   * The property of a table that the pipeline created. Only such a table gets new columns from the
   * resource.
   */
  static final String CREATED_BY = "hivespeedy.createdBy";

  public Optional<ExistingTable> find() {
    return catalog
        .table()
        .map(table -> new ExistingTable(link.name(), table, catalog.samplePartitions()));
  }

  /** Takes the layout and the encoding from the catalog's table. It changes nothing there. */
  public CompletedTable complete(WrittenTable written) {
    return find()
        .map(existing -> checked(settle(written, existing), existing))
        .orElseGet(() -> asNewTable(written.withDefaultLayout()));
  }

  /** Takes only the encoding from the catalog's table. It changes nothing there. */
  public CompletedTable complete(Table table) {
    return find().map(existing -> checked(table, existing)).orElseGet(() -> asNewTable(table));
  }

  private static Table settle(WrittenTable written, ExistingTable existing) {
    if (existing.leavesTimeInDoubt(written)) {
      String message =
          "the catalog's %s has partitions that fit more than one pattern, such as MM and M; list the keys with their patterns"
              .formatted(existing.name());
      throw new InvalidTableException("spec.table.partitioning.time", message);
    }
    return existing.settle(written);
  }

  /**
   * The encoding of a new full build. An Iceberg table's fields have no ids until they exist, so
   * for Iceberg this also creates the table and its new columns.
   */
  public Encoding encodingForNewBuild(Table table) {
    return table.encoding().format() == FileFormat.ICEBERG
        ? prepare(table).encodingOf(table)
        : complete(table).encoding();
  }

  /** Columns that {@link #prepare} will append do not count as a mismatch. */
  private static CompletedTable checked(Table table, ExistingTable existing) {
    Encoding encoding = existing.encodingOf(table);
    List<Column> columns = encoding.columns();
    List<Column> present =
        columns.subList(0, columns.size() - columnsToAppend(table, existing).size());
    requireMatch(table, present, existing);
    return new CompletedTable(table, encoding);
  }

  /**
   * Creates the table if it is missing, or appends new columns if the pipeline created it. Returns
   * the result.
   */
  public ExistingTable prepare(Table resource) {
    ExistingTable existing = find().orElseGet(() -> create(resource));
    List<CatalogField> appended = columnsToAppend(resource, existing);
    if (!appended.isEmpty()
        && existing.table().files().folder().equals(Optional.of(resource.location()))) {
      catalog.addColumns(appended);
      existing = found();
    }
    requireMatch(resource, existing.encodingOf(resource).columns(), existing);
    return existing;
  }

  private ExistingTable create(Table resource) {
    Encoding encoding = asNewTable(resource).encoding();
    Partitioning partitioning = resource.partitioning();
    List<CatalogField> keys =
        Stream.concat(
                partitioning.time().stream().map(key -> new CatalogField(key.name(), "string")),
                partitioning.dynamic().stream()
                    .map(key -> new CatalogField(key.name(), key.type())))
            .toList();
    String location = link.address(resource.location());
    catalog.create(
        new CatalogTable(
            HiveFiles.descriptor(location, encoding),
            keys,
            Map.of("EXTERNAL", "TRUE", CREATED_BY, resource.pipeline().toString()),
            Set.of()));
    return found();
  }

  private ExistingTable found() {
    return find().orElseThrow(() -> CatalogException.dropped(link));
  }

  /**
   * Returns no columns for a table that someone else created, because a new column would change
   * every {@code SELECT *} of its readers.
   */
  private static List<CatalogField> columnsToAppend(Table resource, ExistingTable existing) {
    List<CatalogField> listed = CatalogField.of(existing.encodingOf(resource));
    List<CatalogField> present = existing.table().files().columns();
    return existing.table().properties().containsKey(CREATED_BY)
            && CatalogField.isPrefix(present, listed)
        ? listed.subList(present.size(), listed.size())
        : List.of();
  }

  /** The table as it would be created, which needs the resource to list its columns. */
  private CompletedTable asNewTable(Table table) {
    Optional<Encoding> encoding = table.encoding().withListedColumns();
    if (encoding.isEmpty()) {
      String message =
          "the catalog has no table %s to take them from; correct its name, or list the columns to have it created"
              .formatted(link.name());
      throw new InvalidTableException("spec.table.columns", message);
    }
    return new CompletedTable(table, encoding.get());
  }

  private static void requireMatch(Table resource, List<Column> columns, ExistingTable existing) {
    List<Problem> problems = Mismatches.between(resource, columns, existing);
    if (!problems.isEmpty()) {
      throw new InvalidTableException(problems);
    }
  }
}
