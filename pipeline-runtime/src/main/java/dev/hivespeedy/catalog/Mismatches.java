package dev.hivespeedy.catalog;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.api.internal.Syntax;
import dev.hivespeedy.format.HiveTypes;
import dev.hivespeedy.sql.compile.TableCheck;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.TimeColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Compares a resource with its table in the catalog, and names each field that disagrees. */
final class Mismatches {
  private final Table resource;
  private final ExistingTable existing;
  private final StorageInfo files;
  private final List<Problem> problems = new ArrayList<>();

  private Mismatches(Table resource, ExistingTable existing) {
    this.resource = resource;
    this.existing = existing;
    this.files = existing.table().files();
  }

  /** Lists the mismatches. {@code columns} are those that the resource lists or inherits. */
  static List<Problem> between(Table resource, List<Column> columns, ExistingTable existing) {
    var mismatches = new Mismatches(resource, existing);
    for (CatalogTable.Trait trait : existing.table().traits()) {
      mismatches.add(
          "catalog", "is " + trait.description + ", which is not supported; name a plain table");
    }
    if (mismatches.problems.isEmpty()) {
      mismatches.location();
      mismatches.format();
      mismatches.columns(columns);
      mismatches.keys();
    }
    return List.copyOf(mismatches.problems);
  }

  private void location() {
    if (!files.folder().equals(Optional.of(resource.location()))) {
      add(
          "location",
          "is at %s, not at %s; use that location, or another table in the catalog"
              .formatted(files.location(), resource.location()));
    }
  }

  private void format() {
    FileFormat wanted = resource.encoding().format();
    FileFormat format = existing.table().format().orElse(null);
    Serde serde = HiveFiles.serde(files).orElse(resource.encoding().serde());
    if (format == null) {
      add(
          "format",
          "is read by %s with %s, not as %s; name another table"
              .formatted(files.inputFormat(), files.serde(), wanted.label()));
    } else if (format != wanted) {
      add(
          "format",
          "has the format %s, not %s; use the table's".formatted(format.label(), wanted.label()));

    } else if (serde != resource.encoding().serde()) {
      add(
          "serde",
          "has serde %s, not %s; use the table's"
              .formatted(serde.label(), resource.encoding().serde().label()));
    } else if (serde == Serde.COLUMNAR) {
      for (String property : HiveFiles.unsupported(existing.table().serdeProperties(files))) {
        add("serde", "has the property " + property + ", which is not supported; unset it");
      }
    }
  }

  private void columns(List<Column> columns) {
    if (resource.encoding().listedColumns().isEmpty()) {
      for (CatalogField column : files.columns()) {
        problemWith(column)
            .ifPresent(why -> add("columns", "has the column " + column.name() + ": " + why));
      }
      problems.addAll(TableCheck.WITHOUT_JARS.problemsOf(resource, columns));
      problems.addAll(resource.transform().problemsWithKey(columns, resource.partitioning()));
    } else {
      List<CatalogField> listed =
          CatalogField.of(columns).stream()
              .map(field -> field.in(resource.encoding().format()))
              .toList();
      compare("columns", listed, files.columns(), "column");
    }
  }

  private Optional<String> problemWith(CatalogField field) {
    try {
      var column = new Column(field.name(), field.type(), List.of(), null);
      return HiveTypes.problemWith(column, resource.encoding().serde());
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  private void keys() {
    List<CatalogField> keys = existing.table().keys();
    List<TimeColumn> time = resource.partitioning().time();
    List<String> names = time.stream().map(TimeColumn::name).toList();
    TimeKeys timeKeys = existing.timeKeys(resource);
    if (!names.equals(keys.stream().limit(time.size()).map(CatalogField::name).toList())) {
      add(
          "partitioning.time",
          "has the partition keys %s, which do not begin with %s; list the leading keys that name the period, with their patterns"
              .formatted(keys, String.join(", ", names)));
      return;
    }
    String patterns = time.stream().map(TimeColumn::pattern).collect(Collectors.joining(", "));
    if (!timeKeys.suitsTypes(time)) {
      add(
          "partitioning.time",
          "has the partition keys %s, which cannot hold %s; use a pattern that suits the type"
              .formatted(keys.subList(0, time.size()), patterns));
    } else if (!existing.hasOurSnapshots() && !timeKeys.suitsSamples(time)) {
      add(
          "partitioning.time",
          "has partitions such as %s, which %s does not write; use the table's pattern"
              .formatted(CatalogField.partitionName(keys, existing.samples().get(0)), patterns));
    }
    dynamicKeys(keys.subList(time.size(), keys.size()));
  }

  private void dynamicKeys(List<CatalogField> keys) {
    List<CatalogField> unsupported =
        keys.stream().filter(key -> !key.type().matches(Syntax.KEY_TYPE)).toList();
    if (!unsupported.isEmpty()) {
      add(
          "partitioning.dynamic",
          "has the partition key %s, whose type is not supported; make it a string"
              .formatted(unsupported.get(0)));
      return;
    }
    List<CatalogField> listed =
        resource.partitioning().dynamic().stream()
            .map(
                column ->
                    new CatalogField(column.name(), column.type()).in(resource.encoding().format()))
            .toList();
    compare("partitioning.dynamic", listed, keys, "dynamic partition key");
  }

  /**
   * Compares by position, as readers do. Stops at the first wrong name, because the later fields
   * are then likely to be shifted.
   */
  private void compare(
      String field, List<CatalogField> listed, List<CatalogField> actual, String noun) {
    for (int i = 0; i < Math.max(listed.size(), actual.size()); i++) {
      String path = field + "[" + i + "]";
      if (i == listed.size()) {
        add(field, "also has " + actual.subList(i, actual.size()) + "; list all, or none");
        return;
      }
      CatalogField ours = listed.get(i);
      if (i == actual.size()) {
        add(
            path,
            "has no %s %s; add it to the table first, or take it out".formatted(noun, ours.name()));
        return;
      }
      CatalogField theirs = actual.get(i);
      if (!ours.name().equals(theirs.name())) {
        add(
            path + ".name",
            "has %s as %s %d, not %s; list them as the table does"
                .formatted(theirs.name(), noun, i + 1, ours.name()));
        return;
      }
      if (!ours.type().equals(theirs.type())) {
        add(path + ".type", "has %s, not %s; use the table's type".formatted(theirs, ours.type()));
      }
    }
  }

  private void add(String field, String aboutTheTable) {
    problems.add(
        new Problem(
            "spec.table." + field, "the catalog's " + existing.name() + " " + aboutTheTable));
  }
}
