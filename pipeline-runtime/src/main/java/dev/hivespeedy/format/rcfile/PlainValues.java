package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.api.Serde;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.serde2.io.DateWritable;
import org.apache.hadoop.hive.serde2.io.TimestampWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.jspecify.annotations.Nullable;

/**
 * Copies Hive's lazy objects into plain Java values. Times come out as the table's readers see
 * them; this Hive's own conversions would go through this JVM's zone.
 */
record PlainValues(StoredTimes times) {
  /**
   * Matches the types timestamp and date, but not a struct field of that name, which a colon
   * follows.
   */
  private static final Pattern TIME_TYPE = Pattern.compile("\\b(timestamp|date)(?=[,>]|$)");

  /**
   * Returns the type to give the SerDe. Times in text cells are read as strings, and parsed by
   * {@link TextTimes}.
   */
  static String typeToRead(TypeInfo type, Serde serde) {
    String name = type.getTypeName();
    return serde == Serde.COLUMNAR ? TIME_TYPE.matcher(name).replaceAll("string") : name;
  }

  @Nullable Object of(@Nullable Object lazy, ObjectInspector inspector, TypeInfo type) {
    if (lazy == null) {
      return null;
    }
    return switch (type.getCategory()) {
      case PRIMITIVE ->
          scalar(lazy, (PrimitiveObjectInspector) inspector, (PrimitiveTypeInfo) type);
      case LIST -> list(lazy, (ListObjectInspector) inspector, (ListTypeInfo) type);
      case MAP -> map(lazy, (MapObjectInspector) inspector, (MapTypeInfo) type);
      case STRUCT -> struct(lazy, (StructObjectInspector) inspector, (StructTypeInfo) type);
      case UNION -> throw new IllegalArgumentException("No column has type " + type);
    };
  }

  private @Nullable Object scalar(
      Object lazy, PrimitiveObjectInspector inspector, PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case TIMESTAMP -> timestamp(inspector.getPrimitiveWritableObject(lazy));
      case DATE -> date(inspector.getPrimitiveWritableObject(lazy));
      case CHAR, VARCHAR -> inspector.getPrimitiveWritableObject(lazy).toString();
      case BINARY -> ByteBuffer.wrap(((byte[]) inspector.getPrimitiveJavaObject(lazy)).clone());
      case DECIMAL ->
          ((HiveDecimal) inspector.getPrimitiveJavaObject(lazy))
              .bigDecimalValue()
              .setScale(((DecimalTypeInfo) type).scale());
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

  private Object list(Object lazy, ListObjectInspector inspector, ListTypeInfo type) {
    List<@Nullable Object> list = new ArrayList<>();
    for (Object element : inspector.getList(lazy)) {
      list.add(
          of(element, inspector.getListElementObjectInspector(), type.getListElementTypeInfo()));
    }
    return list;
  }

  private Object map(Object lazy, MapObjectInspector inspector, MapTypeInfo type) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (Map.Entry<?, ?> entry : inspector.getMap(lazy).entrySet()) {
      map.put(
          of(entry.getKey(), inspector.getMapKeyObjectInspector(), type.getMapKeyTypeInfo()),
          of(entry.getValue(), inspector.getMapValueObjectInspector(), type.getMapValueTypeInfo()));
    }
    return map;
  }

  private Object struct(Object lazy, StructObjectInspector inspector, StructTypeInfo type) {
    Map<String, @Nullable Object> struct = new LinkedHashMap<>();
    List<? extends StructField> fields = inspector.getAllStructFieldRefs();
    for (int i = 0; i < fields.size(); i++) {
      StructField field = fields.get(i);
      struct.put(
          field.getFieldName(),
          of(
              inspector.getStructFieldData(lazy, field),
              field.getFieldObjectInspector(),
              type.getAllStructFieldTypeInfos().get(i)));
    }
    return struct;
  }
}
