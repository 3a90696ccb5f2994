import io.trino.spi.Page;
import io.trino.spi.type.ArrayType;
import io.trino.spi.type.MapType;
import io.trino.spi.type.RowType;
import io.trino.spi.type.SqlDate;
import io.trino.spi.type.SqlDecimal;
import io.trino.spi.type.SqlTimestamp;
import io.trino.spi.type.SqlVarbinary;
import io.trino.spi.type.Type;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Trino's values as plain Java ones. */
final class TrinoCells {
  private TrinoCells() {}

  static List<List<Object>> rows(Page page, List<Type> types) {
    Page loaded = page.getLoadedPage();
    List<List<Object>> rows = new ArrayList<>();
    for (int row = 0; row < page.getPositionCount(); row++) {
      List<Object> cells = new ArrayList<>();
      for (Type type : types) {
        cells.add(plain(type.getObjectValue(null, loaded.getBlock(cells.size()), row), type));
      }
      rows.add(cells);
    }
    return rows;
  }

  private static Object plain(Object value, Type type) {
    if (value instanceof List<?> items) {
      return type instanceof ArrayType array
          ? items.stream().map(item -> plain(item, array.getElementType())).toList()
          : struct(items, (RowType) type);
    }
    if (value instanceof Map<?, ?> entries) {
      return map(entries, (MapType) type);
    }
    if (value instanceof SqlTimestamp time) {
      return time.toLocalDateTime();
    }
    if (value instanceof SqlDate date) {
      return LocalDate.ofEpochDay(date.getDays());
    }
    if (value instanceof SqlVarbinary binary) {
      return Base64.getEncoder().encodeToString(binary.getBytes());
    }
    return value instanceof SqlDecimal decimal ? decimal.toBigDecimal() : value;
  }

  private static Map<Object, Object> struct(List<?> values, RowType type) {
    Map<Object, Object> struct = new LinkedHashMap<>();
    for (RowType.Field field : type.getFields()) {
      struct.put(field.getName().orElseThrow(), plain(values.get(struct.size()), field.getType()));
    }
    return struct;
  }

  private static Map<Object, Object> map(Map<?, ?> entries, MapType type) {
    Map<Object, Object> map = new LinkedHashMap<>();
    entries.forEach(
        (key, value) -> map.put(plain(key, type.getKeyType()), plain(value, type.getValueType())));
    return map;
  }
}
