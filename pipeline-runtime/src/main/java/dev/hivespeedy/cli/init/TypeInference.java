package dev.hivespeedy.cli.init;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import dev.hivespeedy.api.ColumnSpec;
import dev.hivespeedy.format.value.TimeValue;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.StructType;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.lang3.Range;
import org.jspecify.annotations.Nullable;

/** Chooses the narrowest common Hive type that accepts all of some JSON values. */
final class TypeInference {
  /** A string column accepts any value, and stores its JSON text. */
  private static final DataType ANY = Primitive.STRING;

  private static final int MAX_DEPTH = 6;
  private static final int MAX_STRUCT_FIELDS = 50;
  private static final long LARGEST_EXACT_DOUBLE = 1L << 53;

  /** A column's type, and the format of the times in it. */
  record Inferred(DataType type, @Nullable String format) {}

  private final @Nullable EpochTimes epochs;
  private final Set<EpochTimes.Unit> units = EnumSet.noneOf(EpochTimes.Unit.class);

  private TypeInference(@Nullable EpochTimes epochs) {
    this.epochs = epochs;
  }

  static Inferred of(String key, List<JsonNode> values, EpochTimes epochs) {
    var types = new TypeInference(epochs);
    DataType type = types.of(key, values, 0);
    if (types.units.size() > 1) {
      // A column has only one format, so times in mixed units stay numbers.
      types = new TypeInference(null);
      type = types.of(key, values, 0);
    }
    return type.toString().length() > ColumnSpec.LONGEST_TYPE
        ? new Inferred(ANY, null)
        : new Inferred(type, types.units.stream().map(unit -> unit.format).findAny().orElse(null));
  }

  private DataType of(String key, List<JsonNode> all, int depth) {
    List<JsonNode> values = informative(all);
    Set<JsonNodeType> kinds =
        values.stream().map(JsonNode::getNodeType).collect(Collectors.toSet());
    if (kinds.size() != 1 || depth > MAX_DEPTH) {
      return ANY;
    }
    Optional<EpochTimes.Unit> unit = epochs == null ? Optional.empty() : epochs.unitOf(key, values);
    if (unit.isPresent()) {
      units.add(unit.get());
      return Primitive.TIMESTAMP;
    }
    return switch (kinds.iterator().next()) {
      case BOOLEAN -> Primitive.BOOLEAN;
      case NUMBER -> number(values);
      case STRING -> text(values.stream().map(JsonNode::asText).toList());
      case ARRAY -> new ArrayType(of(key, children(values), depth + 1));
      case OBJECT -> object(values, depth + 1);
      default -> ANY;
    };
  }

  /** Drops values that do not show a type: null, "", [] among objects and {} among arrays. */
  private static List<JsonNode> informative(List<JsonNode> all) {
    List<JsonNode> values =
        all.stream().filter(value -> !value.isNull() && !"".equals(value.textValue())).toList();
    JsonNode filled =
        values.stream()
            .filter(value -> value.isContainerNode() && !value.isEmpty())
            .findFirst()
            .orElse(null);
    return values.stream()
        .filter(
            value ->
                filled == null
                    || !value.isContainerNode()
                    || !value.isEmpty()
                    || value.getNodeType() == filled.getNodeType())
        .toList();
  }

  /** Never chooses int, because a sample does not show how large an id may become. */
  private static DataType number(List<JsonNode> values) {
    if (values.stream().allMatch(JsonNode::isIntegralNumber)) {
      return values.stream().allMatch(JsonNode::canConvertToLong) ? Primitive.BIGINT : ANY;
    }
    return values.stream().allMatch(TypeInference::fitsADouble) ? Primitive.DOUBLE : ANY;
  }

  /** The parser yields a double only for NaN and Infinity, and a BigDecimal for other fractions. */
  private static boolean fitsADouble(JsonNode number) {
    return number.isIntegralNumber()
        ? Math.abs(number.doubleValue()) < LARGEST_EXACT_DOUBLE
        : number.isDouble() || Double.isFinite(number.doubleValue());
  }

  private static DataType text(List<String> values) {
    if (values.stream().allMatch(TypeInference::isDate)) {
      return Primitive.DATE;
    }
    return values.stream()
            .allMatch(
                time ->
                    TimeValue.isTimestamp(time) && isDate(time.substring(0, 10).replace('/', '-')))
        ? Primitive.TIMESTAMP
        : ANY;
  }

  /** Rejects years 1 and 9999, which mean "never" and could overflow with a zone offset. */
  private static boolean isDate(String text) {
    try {
      return text.length() == 10
          && text.charAt(4) == '-'
          && Range.of(2, 9998).contains(LocalDate.parse(text).getYear());
    } catch (DateTimeException e) {
      return false;
    }
  }

  /** Chooses a struct only for similar objects, since it drops unknown keys, or else a map. */
  private DataType object(List<JsonNode> objects, int depth) {
    Map<String, List<JsonNode>> fields = SampleKeys.byKey(objects);
    Set<String> names =
        fields.keySet().stream().map(TypeInference::fieldName).collect(Collectors.toSet());
    boolean alike =
        !fields.isEmpty()
            && fields.size() <= MAX_STRUCT_FIELDS
            && names.size() == fields.size()
            && names.stream().allMatch(key -> key.matches("[a-z][a-z0-9_]*"))
            && fields.values().stream().allMatch(values -> 2 * values.size() > objects.size());
    return alike
        ? new StructType(
            fields.entrySet().stream()
                .map(
                    it ->
                        new DataType.Field(
                            fieldName(it.getKey()), of(it.getKey(), it.getValue(), depth)))
                .toList())
        : new MapType(Primitive.STRING, new TypeInference(null).of("", children(objects), depth));
  }

  /** Hive's field names ignore case, so keys that differ only in case lead to a map. */
  private static String fieldName(String key) {
    return key.toLowerCase(Locale.ROOT);
  }

  private static List<JsonNode> children(List<JsonNode> containers) {
    return containers.stream().flatMap(JsonNode::valueStream).toList();
  }
}
