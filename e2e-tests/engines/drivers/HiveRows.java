import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.Date;
import org.apache.hadoop.hive.common.type.HiveBaseChar;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.common.type.Timestamp;
import org.apache.hadoop.hive.serde2.FetchFormatter;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.StructField;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;

/** Turns Hive's rows into plain Java values. Its usual text cannot tell NULL from "NULL". */
public final class HiveRows implements FetchFormatter<Object> {
  @Override
  public void initialize(Configuration conf, Properties properties) {}

  @Override
  public Object convert(Object row, ObjectInspector type) {
    var columns = (StructObjectInspector) type;
    return columns.getAllStructFieldRefs().stream()
        .map(
            column ->
                plain(columns.getStructFieldData(row, column), column.getFieldObjectInspector()))
        .toList();
  }

  static Object plain(Object value, ObjectInspector type) {
    if (value == null) {
      return null;
    }
    return switch (type.getCategory()) {
      case PRIMITIVE -> primitive(value, (PrimitiveObjectInspector) type);
      case LIST -> list(value, (ListObjectInspector) type);
      case MAP -> map(value, (MapObjectInspector) type);
      case STRUCT -> struct(value, (StructObjectInspector) type);
      case UNION -> throw new IllegalArgumentException("a union");
    };
  }

  private static List<Object> list(Object value, ListObjectInspector type) {
    ObjectInspector itemType = type.getListElementObjectInspector();
    return type.getList(value).stream().map(item -> plain(item, itemType)).toList();
  }

  private static Map<Object, Object> map(Object value, MapObjectInspector type) {
    Map<Object, Object> map = new LinkedHashMap<>();
    for (var entry : type.getMap(value).entrySet()) {
      map.put(
          plain(entry.getKey(), type.getMapKeyObjectInspector()),
          plain(entry.getValue(), type.getMapValueObjectInspector()));
    }
    return map;
  }

  private static Map<String, Object> struct(Object value, StructObjectInspector type) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (StructField field : type.getAllStructFieldRefs()) {
      fields.put(
          field.getFieldName(),
          plain(type.getStructFieldData(value, field), field.getFieldObjectInspector()));
    }
    return fields;
  }

  private static Object primitive(Object stored, PrimitiveObjectInspector type) {
    Object value = type.getPrimitiveJavaObject(stored);
    if (value instanceof HiveDecimal decimal) {
      return decimal.bigDecimalValue().setScale(type.scale());
    }
    if (value instanceof Timestamp time) {
      return LocalDateTime.ofEpochSecond(time.toEpochSecond(), time.getNanos(), ZoneOffset.UTC);
    }
    if (value instanceof Date date) {
      return LocalDate.ofEpochDay(date.toEpochDay());
    }
    if (type.getTypeName().startsWith("interval")) {
      return value.toString();
    }
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return value instanceof HiveBaseChar text ? text.getValue() : value;
  }

  @Override
  public void close() {}
}
