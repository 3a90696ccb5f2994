package dev.hivespeedy.sql.type;

import static dev.hivespeedy.table.DataType.Primitive.BINARY;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.Field;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.StructType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What all values have: a size, an order and a text. */
public final class Values {
  private Values() {}

  /** The steps that it takes to read a value whole. */
  public static long weight(@Nullable Object value) {
    if (value instanceof String text) {
      return 1L + text.length();
    }
    if (value == null || value instanceof Number) {
      return 1;
    }
    if (value instanceof ByteBuffer bytes) {
      return 1L + bytes.capacity();
    }
    long weight = 1;
    if (value instanceof List<?> items) {
      for (Object item : items) {
        weight += weight(item);
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        weight += weight(entry.getKey()) + weight(entry.getValue());
      }
    }
    return weight;
  }

  /**
   * Orders the values of a type. NULL comes first, NaN comes last, and text is in the order of its
   * code points. Maps are ordered by their sorted entries.
   */
  public static Comparator<@Nullable Object> order(DataType type) {
    return Comparator.nullsFirst(orderOfValues(type));
  }

  private static Comparator<Object> orderOfValues(DataType type) {
    if (Types.isText(type)) {
      return (a, b) -> compareText((String) a, (String) b);
    }
    if (Types.isFloating(type)) {
      // Adding 0.0 turns -0.0 into 0.0.
      return Comparator.comparingDouble(value -> ((Number) value).doubleValue() + 0.0);
    }
    if (type == BINARY) {
      return (a, b) -> Arrays.compareUnsigned(bytesOf(a), bytesOf(b));
    }
    if (type instanceof ArrayType array) {
      Comparator<@Nullable Object> items = order(array.element());
      return (a, b) -> compareLists((List<?>) a, (List<?>) b, index -> items);
    }
    if (type instanceof StructType struct) {
      var fields = struct.fields().stream().map(field -> order(field.type())).toList();
      return (a, b) -> compareLists((List<?>) a, (List<?>) b, fields::get);
    }
    if (type instanceof MapType map) {
      Comparator<@Nullable Object> entries = order(entryType(map));
      return Comparator.comparing(
          value -> entries((Map<?, ?>) value).stream().sorted(entries).toList(),
          (a, b) -> compareLists(a, b, index -> entries));
    }
    return Values::compareNaturally;
  }

  /** The type of a map's entry, which is a struct of key and value. */
  public static StructType entryType(MapType map) {
    return new StructType(List.of(new Field("key", map.key()), new Field("value", map.value())));
  }

  /** A map's entries, each as a struct of key and value. */
  public static List<Object> entries(Map<?, ?> map) {
    List<Object> entries = new ArrayList<>(map.size());
    map.forEach((key, value) -> entries.add(Arrays.asList(key, value)));
    return entries;
  }

  @SuppressWarnings("unchecked")
  private static int compareNaturally(Object a, Object b) {
    return ((Comparable<Object>) a).compareTo(b);
  }

  private static int compareLists(
      List<?> a, List<?> b, IntFunction<Comparator<@Nullable Object>> orderAt) {
    for (int i = 0; i < a.size() && i < b.size(); i++) {
      int order = orderAt.apply(i).compare(a.get(i), b.get(i));
      if (order != 0) {
        return order;
      }
    }
    return Integer.compare(a.size(), b.size());
  }

  /** Differs from String.compareTo, which puts an emoji before U+FFFD. */
  private static int compareText(String a, String b) {
    int shared = Math.min(a.length(), b.length());
    for (int i = 0; i < shared; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  /** Gives a value that is no array, map or struct as CAST(value AS STRING) does. */
  public static String text(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    if (value instanceof LocalDateTime time) {
      return Times.text(time);
    }
    if (value instanceof ByteBuffer) {
      return new String(bytesOf(value), StandardCharsets.UTF_8);
    }
    return value.toString();
  }

  /** The bytes of a binary value, or those of a text in UTF-8. */
  @SuppressWarnings("ByteBufferBackingArray") // A binary value wraps a whole array.
  public static byte[] bytesOf(Object value) {
    return value instanceof ByteBuffer bytes
        ? bytes.array()
        : ((String) value).getBytes(StandardCharsets.UTF_8);
  }
}
