package dev.hivespeedy.e2e.expressions;

import static dev.hivespeedy.table.DataType.Primitive.BINARY;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.MapType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * What one side makes of an expression.
 *
 * @param typeName the result's type, or the reason why the expression was refused
 * @param type that type, as far as we have it
 * @param values one for each row, in which an Exception is a failure. A refusal has none
 */
record Answer(String typeName, DataType type, List<@Nullable Object> values) {
  static Answer refusal(Exception reason) {
    return new Answer("refused: " + reason.getMessage(), VOID, List.of());
  }

  static Answer ofHive(List<Object> answer) {
    if (answer.get(0) instanceof Exception reason) {
      return refusal(reason);
    }
    String typeName = (String) answer.get(0);
    DataType type = typeOrVoid(typeName);
    List<@Nullable Object> values = new ArrayList<>();
    answer.stream().skip(1).forEach(value -> values.add(inOurForm(value, type)));
    return new Answer(typeName, type, values);
  }

  private static DataType typeOrVoid(String name) {
    try {
      return DataType.parse(name.replace("void", "string"));
    } catch (IllegalArgumentException notOurs) {
      return VOID;
    }
  }

  boolean isRefusal() {
    return values.isEmpty();
  }

  /** The whole answer in ASCII. */
  String line() {
    return StringEscapeUtils.escapeJava(typeName) + " " + show(values);
  }

  /** The type, and the value once if all rows have the same. */
  String brief() {
    boolean isConstant = values.stream().map(Answer::show).distinct().count() == 1;
    return isConstant ? typeName + " " + show(values.get(0)) : line();
  }

  /** Writes a value so that two are the same only if their texts are. Maps have no order. */
  static String show(@Nullable Object value) {
    if (value instanceof String text) {
      return '"' + StringEscapeUtils.escapeJava(text) + '"';
    }
    if (value instanceof List<?> items) {
      return items.stream().map(Answer::show).toList().toString();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> show(entry.getKey()) + ": " + show(entry.getValue()))
          .sorted()
          .collect(Collectors.joining(", ", "{", "}"));
    }
    if (value instanceof Exception failure) {
      return "fails with " + show(StringUtils.abbreviate(failure.toString(), 160));
    }
    if (value instanceof ByteBuffer bytes) {
      return "0x" + HexFormat.of().formatHex(bytes.array());
    }
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : String.valueOf(value);
  }

  private static @Nullable Object inOurForm(@Nullable Object value, DataType type) {
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    if (value instanceof String text && type == BINARY) {
      return ByteBuffer.wrap(Base64.getDecoder().decode(text));
    }
    if (value instanceof String text && type instanceof CharType) {
      return StringUtils.stripEnd(text, " ");
    }
    if (value instanceof List<?> items && type instanceof ArrayType array) {
      return items.stream().map(item -> inOurForm(item, array.element())).toList();
    }
    if (value instanceof Map<?, ?> entries && type instanceof MapType map) {
      Map<@Nullable Object, @Nullable Object> result = new LinkedHashMap<>();
      entries.forEach((k, v) -> result.put(inOurForm(k, map.key()), inOurForm(v, map.value())));
      return result;
    }
    if (value instanceof Map<?, ?> fields && type.children().size() == fields.size()) {
      List<@Nullable Object> result = new ArrayList<>();
      fields.values().forEach(v -> result.add(inOurForm(v, type.children().get(result.size()))));
      return result;
    }
    return value;
  }
}
