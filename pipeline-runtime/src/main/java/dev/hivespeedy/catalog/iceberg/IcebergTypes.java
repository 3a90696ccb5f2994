package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogField;
import dev.hivespeedy.catalog.CatalogTable;
import dev.hivespeedy.catalog.CatalogTable.Trait;
import dev.hivespeedy.catalog.HiveFiles;
import dev.hivespeedy.format.value.JavaValues;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.StructType;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.hive.HiveSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Converts between Iceberg's schemas and values and ours. */
final class IcebergTypes {
  private IcebergTypes() {}

  static CatalogTable read(TableMetadata table) {
    Schema schema = table.schema();
    List<NestedField> keys =
        table.spec().fields().stream().map(key -> schema.findField(key.sourceId())).toList();
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    if (!table.spec().fields().stream().allMatch(key -> key.transform().isIdentity())
        || !schema.columns().containsAll(keys)) {
      traits.add(Trait.TRANSFORMED);
    }
    if (schema.columns().stream().anyMatch(IcebergTypes::hasRequired)) {
      traits.add(Trait.REQUIRED_COLUMNS);
    }
    Map<String, Integer> ids = new TreeMap<>();
    TypeUtil.indexNameById(schema.asStruct())
        .forEach((id, path) -> ids.put(path.toLowerCase(Locale.ROOT), id));
    return new CatalogTable(
        HiveFiles.ofIceberg(table.location(), fields(ListUtils.removeAll(schema.columns(), keys))),
        fields(keys),
        table.properties(),
        traits,
        ids);
  }

  private static boolean hasRequired(NestedField field) {
    Type type = field.type();
    List<NestedField> below = type.isNestedType() ? type.asNestedType().fields() : List.of();
    // Skip a map's key, which is always required.
    return field.isRequired()
        || below.stream().skip(type.isMapType() ? 1 : 0).anyMatch(IcebergTypes::hasRequired);
  }

  private static List<CatalogField> fields(List<NestedField> fields) {
    return fields.stream()
        .map(field -> new CatalogField(field.name(), hiveType(field.type())))
        .toList();
  }

  /**
   * Returns the Hive type. A type that Hive lacks, such as timestamptz, keeps Iceberg's name, so
   * that it matches no column of a resource.
   */
  private static String hiveType(Type type) {
    return switch (type.typeId()) {
      case LONG -> "bigint";
      case LIST -> "array<" + hiveType(type.asListType().elementType()) + ">";
      case MAP ->
          "map<%s,%s>"
              .formatted(
                  hiveType(type.asMapType().keyType()), hiveType(type.asMapType().valueType()));
      case STRUCT ->
          type.asStructType().fields().stream()
              .map(field -> field.name() + ":" + hiveType(field.type()))
              .collect(Collectors.joining(",", "struct<", ">"));
      default -> type.toString();
    };
  }

  static Schema schema(List<CatalogField> fields) {
    return HiveSchemaUtil.convert(
        fields.stream().map(field -> new FieldSchema(field.name(), field.type(), null)).toList(),
        /* autoConvert= */ true);
  }

  /** Converts a value from Iceberg's reader to the form of {@link JavaValues}. */
  static @Nullable Object javaValue(@Nullable Object value, DataType type) {
    if (value instanceof List<?> items) {
      DataType element = JavaValues.container(ArrayType.class, type).element();
      return items.stream().map(item -> javaValue(item, element)).toList();
    }
    Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
    if (value instanceof Map<?, ?> map) {
      MapType types = JavaValues.container(MapType.class, type);
      map.forEach(
          (key, item) -> entries.put(javaValue(key, types.key()), javaValue(item, types.value())));
    } else if (value instanceof Record struct) {
      StructType types = JavaValues.container(StructType.class, type);
      types.fields().forEach(it -> entries.put(it.name(), field(struct, it.name(), it.type())));
    } else {
      return value == null ? null : JavaValues.scalar(value, type);
    }
    return entries;
  }

  /** Returns a field's converted value, or null if the struct has no such field. */
  static @Nullable Object field(Record struct, String name, DataType type) {
    NestedField field = struct.struct().caseInsensitiveField(name);
    return field == null ? null : javaValue(struct.getField(field.name()), type);
  }
}
