package dev.hivespeedy.udf;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.Field;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoFactory;

/** Maps our types to Hive's object inspectors, and back. */
final class Inspectors {
  private Inspectors() {}

  /** The inspector of the Writables that {@link ToHive} makes. */
  static ObjectInspector of(DataType type) {
    if (type instanceof ArrayType array) {
      return ObjectInspectorFactory.getStandardListObjectInspector(of(array.element()));
    }
    if (type instanceof MapType map) {
      return ObjectInspectorFactory.getStandardMapObjectInspector(of(map.key()), of(map.value()));
    }
    if (type instanceof StructType struct) {
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          struct.fields().stream().map(Field::name).toList(),
          struct.fields().stream().map(field -> of(field.type())).toList());
    }
    return PrimitiveObjectInspectorFactory.getPrimitiveWritableObjectInspector(
        TypeInfoFactory.getPrimitiveTypeInfo(type.toString()));
  }

  /**
   * The type of a function's result; empty for one that we lack, such as a union or an interval.
   */
  static Optional<DataType> typeOf(ObjectInspector inspector) {
    if (inspector instanceof ListObjectInspector list) {
      return typeOf(list.getListElementObjectInspector()).map(ArrayType::new);
    }
    if (inspector instanceof MapObjectInspector map
        && map.getMapKeyObjectInspector() instanceof PrimitiveObjectInspector keys) {
      return typeOf(keys)
          .flatMap(
              key ->
                  typeOf(map.getMapValueObjectInspector()).map(value -> new MapType(key, value)));
    }
    if (inspector instanceof StructObjectInspector struct) {
      return typeOfStruct(struct);
    }
    if (!(inspector instanceof PrimitiveObjectInspector primitive)) {
      return Optional.empty();
    }
    return switch (primitive.getPrimitiveCategory()) {
      case INTERVAL_DAY_TIME, INTERVAL_YEAR_MONTH, UNKNOWN -> Optional.empty();
      case VOID -> Optional.of(Primitive.VOID);
      default -> Optional.of(DataType.parse(primitive.getTypeName()));
    };
  }

  private static Optional<DataType> typeOfStruct(StructObjectInspector struct) {
    List<Field> fields = new ArrayList<>();
    for (StructField field : struct.getAllStructFieldRefs()) {
      Optional<DataType> type = typeOf(field.getFieldObjectInspector());
      if (type.isEmpty()) {
        return type;
      }
      fields.add(new Field(field.getFieldName(), type.get()));
    }
    // Hive takes a class that it does not know for a struct, even if that has no fields.
    return fields.isEmpty() ? Optional.empty() : Optional.of(new StructType(List.copyOf(fields)));
  }

  /** Whether a type is a timestamp or a date, or holds one at any depth. */
  static boolean hasTime(DataType type) {
    if (type instanceof ArrayType array) {
      return hasTime(array.element());
    }
    if (type instanceof MapType map) {
      return hasTime(map.key()) || hasTime(map.value());
    }
    if (type instanceof StructType struct) {
      return struct.fields().stream().anyMatch(field -> hasTime(field.type()));
    }
    return type == Primitive.TIMESTAMP || type == Primitive.DATE;
  }
}
