package dev.hivespeedy.format.row;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.type.Times;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes an expression's result as JSON. The rules for a record's values then apply to it as well,
 * so that a result which does not fit its column is a reject. One thread.
 */
final class ComputedValue {

  /** A longer text may have far more bytes than characters, and must reserve memory for them. */
  private static final int SHORT_TEXT = 4096;

  private final String step;
  private final CompiledExpression expression;
  private final RecordInputs inputs;

  /** {@code step} begins the reason of a reject, as in {@code column email_hash}. */
  ComputedValue(String step, CompiledExpression expression, RecordInputs inputs) {
    this.step = step;
    this.expression = expression;
    this.inputs = inputs;
  }

  void writeTo(RowBuffer out) throws UnfitValueException {
    Object value = inputs.evaluate(expression, step);
    try {
      write(value, expression.type(), out);
    } catch (UnfitValueException e) {
      throw new UnfitValueException(step + ": " + e.reason());
    }
  }

  private static void write(@Nullable Object value, DataType type, RowBuffer out)
      throws UnfitValueException {
    out.makeRoom(0);
    if (value instanceof String text) {
      quoted(text, out);
    } else if (value instanceof Long number && number >= 0) {
      out.bytes().putDigits(number);
    } else if (value instanceof List<?> items && type instanceof DataType.ArrayType array) {
      array(items, array, out);
    } else if (value instanceof List<?> fields && type instanceof DataType.StructType struct) {
      struct(fields, struct, out);
    } else if (value instanceof Map<?, ?> entries && type instanceof DataType.MapType map) {
      map(entries, map, out);
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      out.bytes().put(textOf(value).getBytes(US_ASCII));
    } else {
      quoted(textOf(value), out);
    }
  }

  private static void array(List<?> items, DataType.ArrayType type, RowBuffer out)
      throws UnfitValueException {
    out.bytes().put('[');
    for (Object item : items) {
      write(item, type.element(), out);
      out.bytes().put(',');
    }
    JsonText.close(']', out.bytes());
  }

  private static void struct(List<?> fields, DataType.StructType type, RowBuffer out)
      throws UnfitValueException {
    out.bytes().put('{');
    for (int i = 0; i < fields.size(); i++) {
      DataType.Field field = type.fields().get(i);
      member(field.name(), fields.get(i), field.type(), out);
    }
    JsonText.close('}', out.bytes());
  }

  private static void map(Map<?, ?> entries, DataType.MapType type, RowBuffer out)
      throws UnfitValueException {
    out.bytes().put('{');
    for (Map.Entry<?, ?> entry : entries.entrySet()) {
      if (entry.getKey() == null) {
        throw new UnfitValueException("a map has NULL as a key");
      }
      member(textOf(entry.getKey()), entry.getValue(), type.value(), out);
    }
    JsonText.close('}', out.bytes());
  }

  private static void member(String key, @Nullable Object value, DataType type, RowBuffer out)
      throws UnfitValueException {
    quoted(key, out);
    out.bytes().put(':');
    write(value, type, out);
    out.bytes().put(',');
  }

  private static void quoted(String text, RowBuffer out) throws UnfitValueException {
    out.makeRoom(text.length());
    if (text.length() <= SHORT_TEXT && JsonText.quoteIfPlain(text, out.bytes())) {
      return;
    }
    byte[] escaped;
    try {
      escaped = JsonStringEncoder.getInstance().quoteAsUTF8(text);
    } catch (IllegalArgumentException e) {
      throw UnfitValueException.loneSurrogate();
    }
    out.makeRoom(escaped.length);
    out.bytes().put('"');
    out.bytes().put(escaped);
    out.bytes().put('"');
  }

  private static String textOf(@Nullable Object scalar) {
    if (scalar instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    if (scalar instanceof ByteBuffer) {
      return Base64.getEncoder().encodeToString(Values.bytesOf(scalar));
    }
    return scalar instanceof LocalDateTime time ? Times.text(time) : String.valueOf(scalar);
  }
}
