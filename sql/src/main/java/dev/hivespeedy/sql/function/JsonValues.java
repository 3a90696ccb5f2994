package dev.hivespeedy.sql.function;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.type.Converter;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.Field;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes the value of json_read from a JSON tree. */
final class JsonValues {
  private final Call call;

  JsonValues(Call call) {
    this.call = call;
  }

  @Nullable Object read(JsonNode json, DataType type) {
    if (json.isNull() || json.isMissingNode()) {
      return null;
    }
    call.checkItems(json.size());
    if (type instanceof ArrayType array && json.isArray()) {
      List<@Nullable Object> items = new ArrayList<>(json.size());
      json.forEach(item -> items.add(read(item, array.element())));
      return items;
    }
    if (type instanceof MapType map && json.isObject()) {
      Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (Map.Entry<String, JsonNode> member : json.properties()) {
        Object key = convert(member.getKey(), Primitive.STRING, map.key());
        if (key != null) {
          entries.put(key, read(member.getValue(), map.value()));
        }
      }
      return entries;
    }
    if (type instanceof StructType struct && json.isObject()) {
      return readStruct(json, struct.fields());
    }
    if (Types.isContainer(type) || (json.isContainerNode() && !Types.isText(type))) {
      throw new EvaluationException("json_read finds a value of another shape than its type");
    }
    if (json.isBigDecimal() && Types.isInteger(type)) {
      return convert(json.doubleValue(), Primitive.DOUBLE, type);
    }
    return convert(
        json.isContainerNode() ? json.toString() : json.asText(), Primitive.STRING, type);
  }

  /** Keys match whatever their case. */
  private List<@Nullable Object> readStruct(JsonNode json, List<Field> fields) {
    call.budget().spend((1L + json.size()) * fields.size());
    @Nullable Object[] values = new Object[fields.size()];
    for (Map.Entry<String, JsonNode> member : json.properties()) {
      for (int i = 0; i < values.length; i++) {
        if (fields.get(i).name().equalsIgnoreCase(member.getKey())) {
          values[i] = read(member.getValue(), fields.get(i).type());
        }
      }
    }
    return Arrays.asList(values);
  }

  private @Nullable Object convert(Object value, DataType from, DataType to) {
    Converter converter = call.casts().converter(from, to);
    return converter == null ? null : converter.convert(value, call.budget());
  }
}
