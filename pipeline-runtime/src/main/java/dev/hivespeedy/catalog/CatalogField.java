package dev.hivespeedy.catalog;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.HiveTypes;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A column or a partition key. Its name and type are normalized, so fields can be compared. */
public record CatalogField(String name, String type) {
  public CatalogField {
    name = name.toLowerCase(Locale.ROOT);
    type = HiveTypes.canonical(type);
  }

  public static List<CatalogField> of(List<Column> columns) {
    return columns.stream().map(column -> new CatalogField(column.name(), column.type())).toList();
  }

  /** Returns the columns of this encoding with the types that a catalog stores for them. */
  public static List<CatalogField> of(Encoding encoding) {
    return of(encoding.columns()).stream().map(field -> field.in(encoding.format())).toList();
  }

  /** Widens the type for Iceberg, which has no tinyint, smallint, char or varchar. */
  CatalogField in(FileFormat format) {
    return format != FileFormat.ICEBERG
        ? this
        : new CatalogField(
            name,
            type.replaceAll("(?<![^<:,])(tiny|small)int(?=[,>]|$)", "int")
                .replaceAll("(var)?char\\(\\d+\\)", "string"));
  }

  /** Returns a name such as {@code dt=2021-05-29/action=click}, with one part for each value. */
  public static String partitionName(List<CatalogField> keys, List<String> values) {
    return IntStream.range(0, values.size())
        .mapToObj(i -> HivePaths.folderName(keys.get(i).name(), values.get(i)))
        .collect(Collectors.joining("/"));
  }

  /** Parses a partition's name into its values. A null value becomes Hive's default partition. */
  public static List<String> partitionValues(String name) {
    return HivePaths.values(new Partition(name)).stream()
        .map(value -> Objects.requireNonNullElse(value, HivePaths.DEFAULT_PARTITION))
        .toList();
  }

  /**
   * Tells whether {@code whole} begins with {@code start}. Files with the columns {@code start}
   * then fit the table, because readers return NULL for missing trailing columns.
   */
  static boolean isPrefix(List<CatalogField> start, List<CatalogField> whole) {
    return start.size() <= whole.size() && start.equals(whole.subList(0, start.size()));
  }

  public boolean isInteger() {
    return type.matches("(tiny|small|big)?int");
  }

  Column asColumn() {
    return new Column(name, type, List.of(name), null);
  }

  @Override
  public String toString() {
    return name + " " + type;
  }
}
