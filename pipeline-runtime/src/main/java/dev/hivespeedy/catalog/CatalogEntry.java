package dev.hivespeedy.catalog;

import dev.hivespeedy.catalog.iceberg.IcebergCatalog;
import dev.hivespeedy.table.CatalogLink;
import dev.hivespeedy.table.CatalogLink.Inherited;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A resource's table in its catalog. A mismatch between the two is an {@link
 * InvalidTableException}.
 */
public record CatalogEntry(CatalogLink link, Catalog catalog) {
  /** Marks a table that we created, whose columns therefore follow the resource's. */
  static final String CREATED_BY = "hivespeedy.createdBy";

  public Optional<ExistingTable> find() {
    return catalog
        .table()
        .map(table -> new ExistingTable(link.name(), table, catalog.samplePartitions()));
  }

  /** The resource with all that it leaves to the catalog, checked. It changes nothing. */
  public Table complete(Table resource) {
    return check(resource, CatalogEntry::completeBeyondDoubt);
  }

  private static Table completeBeyondDoubt(ExistingTable existing, Table resource) {
    if (existing.leavesTimeInDoubt(resource)) {
      String message =
          "the catalog's %s has partitions that fit more than one pattern, such as MM and M; list the keys with their patterns"
              .formatted(existing.name());
      throw new InvalidTableException(
          List.of(new Problem("spec.table.partitioning.time", message)));
    }
    return existing.complete(resource);
  }

  /** The same for a resource whose layout is settled: only columns and delimiters can be new. */
  public Table withCells(Table resource) {
    return check(resource, ExistingTable::withCells);
  }

  /**
   * As a build needs it. An Iceberg table's fields have no ids until they exist, so it makes them.
   */
  public Table forBuilds(Table resource) {
    return catalog instanceof IcebergCatalog
        ? prepare(resource).withCells(resource)
        : withCells(resource);
  }

  private Table check(Table resource, BiFunction<ExistingTable, Table, Table> inherit) {
    ExistingTable existing = find().orElse(null);
    if (existing == null) {
      requireColumns(resource);
      return resource;
    }
    Table completed = inherit.apply(existing, resource);
    List<Column> columns = completed.encoding().columns();
    List<Column> present =
        columns.subList(0, columns.size() - toAppend(completed, existing).size());
    requireMatch(
        completed.with(completed.encoding().withCells(present, completed.encoding().delimiters())),
        existing);
    return completed;
  }

  /** Creates the table, or appends columns to one that we created, and gives it as it then is. */
  public ExistingTable prepare(Table resource) {
    ExistingTable existing = find().orElseGet(() -> create(resource));
    List<CatalogField> appended = toAppend(resource, existing);
    if (!appended.isEmpty()
        && existing.table().files().folder().equals(Optional.of(resource.location()))) {
      catalog.addColumns(appended);
      existing = found();
    }
    requireMatch(existing.withCells(resource), existing);
    return existing;
  }

  private ExistingTable create(Table resource) {
    requireColumns(resource);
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
            HiveFiles.descriptor(location, resource.encoding()),
            keys,
            Map.of("EXTERNAL", "TRUE", CREATED_BY, resource.pipeline().toString()),
            Set.of()));
    return found();
  }

  private ExistingTable found() {
    return find().orElseThrow(() -> CatalogException.dropped(link));
  }

  /** Another's table is never widened: every {@code SELECT *} of its readers would notice. */
  private static List<CatalogField> toAppend(Table resource, ExistingTable existing) {
    List<CatalogField> listed = CatalogField.of(resource.encoding());
    List<CatalogField> present = existing.table().files().columns();
    return existing.table().properties().containsKey(CREATED_BY)
            && CatalogField.isPrefix(present, listed)
        ? listed.subList(present.size(), listed.size())
        : List.of();
  }

  private void requireColumns(Table resource) {
    if (resource.inherits(Inherited.COLUMNS)) {
      String message =
          "the catalog has no table %s to take them from; correct its name, or list the columns to have it created"
              .formatted(link.name());
      throw new InvalidTableException(List.of(new Problem("spec.table.columns", message)));
    }
  }

  private static void requireMatch(Table resource, ExistingTable existing) {
    List<Problem> problems = Mismatches.between(resource, existing);
    if (!problems.isEmpty()) {
      throw new InvalidTableException(problems);
    }
  }
}
