package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.DecimalType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.StructType;
import dev.hivespeedy.table.DataType.VarcharType;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.jspecify.annotations.Nullable;

/**
 * Copies Hive's lazy objects into plain Java values. Times come out as the table's readers see
 * them; this Hive's own conversions would go through this JVM's zone.
 */
record PlainValues(StoredTimes times) {
  /**
   * Returns the type to give the SerDe. Times in text cells are read as strings, and parsed by
   * {@link TextTimes}.
   */
  static String typeToRead(DataType type, Serde serde) {
    Set<DataType> asText =
        serde == Serde.COLUMNAR ? Set.of(Primitive.TIMESTAMP, Primitive.DATE) : Set.of();
    return type.withScalars(it -> asText.contains(it) ? Primitive.STRING : it).toString();
  }

  @Nullable Object of(@Nullable Object lazy, ObjectInspector inspector, DataType type) {
    if (lazy == null) {
      return null;
    }
    if (type instanceof ArrayType array) {
      return list(lazy, (ListObjectInspector) inspector, array);
    }
    if (type instanceof MapType map) {
      return map(lazy, (MapObjectInspector) inspector, map);
    }
    return type instanceof StructType struct
        ? struct(lazy, (StructObjectInspector) inspector, struct)
        : scalar(lazy, (PrimitiveObjectInspector) inspector, type);
  }

  private @Nullable Object scalar(Object lazy, PrimitiveObjectInspector inspector, DataType type) {
    if (type instanceof DecimalType decimal) {
      return ((HiveDecimal) inspector.getPrimitiveJavaObject(lazy))
          .bigDecimalValue()
          .setScale(decimal.scale());
    }
    if (type instanceof CharType || type instanceof VarcharType) {
      return inspector.getPrimitiveWritableObject(lazy).toString();
    }
    return switch ((Primitive) type) {
      case TIMESTAMP -> timestamp(inspector.getPrimitiveWritableObject(lazy));
      case DATE -> date(inspector.getPrimitiveWritableObject(lazy));
      case BINARY -> ByteBuffer.wrap(((byte[]) inspector.getPrimitiveJavaObject(lazy)).clone());
      default -> inspector.getPrimitiveJavaObject(lazy);
    };
  }

  private @Nullable LocalDateTime timestamp(Object writable) {
    return writable instanceof TimestampWritable binary
        ? times.toWallClock(binary.getSeconds(), binary.getNanos())
        : TextTimes.parse(writable.toString());
  }

  private static @Nullable LocalDate date(Object writable) {
    if (writable instanceof DateWritable binary) {
      return LocalDate.ofEpochDay(binary.getDays());
    }
    LocalDateTime time = TextTimes.parse(writable.toString());
    return time == null ? null : time.toLocalDate();
  }

  private Object list(Object lazy, ListObjectInspector inspector, ArrayType type) {
    List<@Nullable Object> list = new ArrayList<>();
    for (Object element : inspector.getList(lazy)) {
      list.add(of(element, inspector.getListElementObjectInspector(), type.element()));
    }
    return list;
  }

  private Object map(Object lazy, MapObjectInspector inspector, MapType type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : inspector.getMap(lazy).entrySet()) {
      map.put(
          of(entry.getKey(), inspector.getMapKeyObjectInspector(), type.key()),
          of(entry.getValue(), inspector.getMapValueObjectInspector(), type.value()));
    }
    return map;
  }

  private Object struct(Object lazy, StructObjectInspector inspector, StructType type) {
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    for (int i = 0; i < fields.size(); i++) {
      StructField field = fields.get(i);
      struct.put(
          field.getFieldName(),
          of(
              inspector.getStructFieldData(lazy, field),
              field.getFieldObjectInspector(),
              type.fields().get(i).type()));
    }
    return struct;
  }
}
