package dev.hivespeedy.sql.function;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.Field;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.StructType;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes the value of to_json. */
final class JsonText {
  private static final DateTimeFormatter TIMESTAMP =
      new DateTimeFormatterBuilder()
          .appendPattern("uuuu-MM-dd'T'HH:mm:ss")
          .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
          .appendOffsetId()
          .toFormatter(Locale.ROOT);

  private final Call call;
  private final StringWriter text;
  private final JsonGenerator json;

  private JsonText(Call call, StringWriter text, JsonGenerator json) {
    this.call = call;
    this.text = text;
    this.json = json;
  }

  /** Writes the value of the call's first argument. */
  static String of(Call call, JsonMapper mapper, Object value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = mapper.createGenerator(text)) {
      new JsonText(call, text, json).write(value, call.type(0));
    } catch (IOException e) {
      throw new EvaluationException("to_json cannot write its value");
    }
    return text.toString();
  }

  private void write(@Nullable Object value, DataType type) throws IOException {
    call.checkLength(text.getBuffer().length());
    if (value == null) {
      json.writeNull();
    } else if (type instanceof ArrayType array) {
      json.writeStartArray();
      for (Object item : (List<?>) value) {
        write(item, array.element());
      }
      json.writeEndArray();
    } else if (type instanceof MapType map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
        json.writeFieldName(entry.getKey() == null ? "null" : Values.text(entry.getKey()));
        write(entry.getValue(), map.value());
      }
      json.writeEndObject();
    } else if (type instanceof StructType struct) {
      writeStruct((List<?>) value, struct.fields());
    } else {
      writePlain(value);
    }
  }

  private void writeStruct(List<?> values, List<Field> fields) throws IOException {
    json.writeStartObject();
    for (int i = 0; i < fields.size(); i++) {
      if (values.get(i) != null) {
        json.writeFieldName(fields.get(i).name());
        write(values.get(i), fields.get(i).type());
      }
    }
    json.writeEndObject();
  }

  private void writePlain(Object value) throws IOException {
    if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.writeNumber(Values.text(number));
    } else if (value instanceof ByteBuffer bytes) {
      json.writeBinary(Values.bytesOf(bytes));
    } else if (value instanceof LocalDateTime time) {
      json.writeString(TIMESTAMP.format(time.atZone(call.zone())));
    } else {
      json.writeString(Values.text(value));
    }
  }
}
