package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.any;
import static dev.hivespeedy.sql.function.Parameter.map;
import static java.util.Objects.requireNonNull;

import dev.hivespeedy.sql.type.MapLookup;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.Field;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.StructType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions of maps and structs. */
final class MapFunctions {
  private static final String NEEDS_FIELD = "It needs at least one field.";

  static final List<BuiltIn> ALL =
      List.of(
          named("map")
              .does("Makes a map of keys and values in turn. Of equal keys, the last value counts.")
              .differs("An entry whose key is NULL is left out.")
              .differs("Keys or values that are all NULL fit any type. Hive makes them strings.")
              .binds(
                  List.of(any("key_and_value").nullable().repeated()),
                  "map of the common types",
                  MapFunctions::makeMap),
          named("map_keys")
              .does("Gives a map's keys, and an empty array for NULL.")
              .takes(
                  map("map").nullable(),
                  new Result("array", call -> new ArrayType(mapType(call).key())),
                  (call, map) -> map == null ? List.of() : new ArrayList<>(map.keySet())),
          named("map_values")
              .does("Gives a map's values, and an empty array for NULL.")
              .takes(
                  map("map").nullable(),
                  new Result("array", call -> new ArrayType(mapType(call).value())),
                  (call, map) -> map == null ? List.of() : new ArrayList<>(map.values())),
          named("struct")
              .does("Makes a struct whose fields are named `col1`, `col2` and so on.")
              .differs(NEEDS_FIELD)
              .takes(
                  any("value").nullable().repeated(),
                  new Result("struct", MapFunctions::numberedFields),
                  (call, values) -> values),
          named("named_struct")
              .does("Makes a struct of constant names and values in turn.")
              .differs("A name is a text, keeps its letter case, and may be there only once.")
              .differs(NEEDS_FIELD)
              .takes(
                  any("name_and_value").nullable().repeated(),
                  new Result("struct", MapFunctions::namedFields),
                  (call, values) -> everyOther(values, 1)));

  private MapFunctions() {}

  private static MapType mapType(Call call) {
    return (MapType) call.type(0);
  }

  private static <T> List<T> everyOther(List<T> list, int first) {
    List<T> chosen = new ArrayList<>(list.size() / 2);
    for (int i = first; i < list.size(); i += 2) {
      chosen.add(list.get(i));
    }
    return chosen;
  }

  private static void checkPairs(Call call, String first) {
    if (call.arguments().size() % 2 != 0) {
      throw new ArgumentException(
          call.arguments().size() - 1, call.name() + " needs a value after each " + first);
    }
  }

  private static Term makeMap(Call call) {
    checkPairs(call, "key");
    DataType key = call.commonType(everyOther(call.arguments(), 0));
    DataType value = call.commonType(everyOther(call.arguments(), 1));
    if (Types.isContainer(key)) {
      throw new ArgumentException(0, "a map's key cannot be an array, a map or a struct");
    }
    for (int i = 0; i < call.arguments().size(); i++) {
      call.convert(i, i % 2 == 0 ? key : value);
    }
    return call.computing(
        new MapType(key, value), values -> ofPairs((List<?>) requireNonNull(values[0])));
  }

  private static Map<Object, @Nullable Object> ofPairs(List<?> keysAndValues) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.size(); i += 2) {
      Object key = keysAndValues.get(i);
      if (key != null) {
        map.put(key, keysAndValues.get(i + 1));
      }
    }
    return map;
  }

  static Term lookUp(Call call) {
    Term value = MapLookup.of(call.arguments().get(0), call.arguments().get(1), call.casts());
    if (value == null) {
      throw new ArgumentException(1, MapLookup.mistake(mapType(call), call.type(1)));
    }
    return value;
  }

  private static StructType numberedFields(Call call) {
    return structOf(
        call,
        IntStream.range(0, call.arguments().size())
            .mapToObj(i -> new Field("col" + (i + 1), call.type(i)))
            .toList());
  }

  private static StructType namedFields(Call call) {
    checkPairs(call, "name");
    List<Field> fields = new ArrayList<>();
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (int i = 0; i < call.arguments().size(); i += 2) {
      if (!(call.arguments().get(i).constantValue() instanceof String name)) {
        throw new ArgumentException(i, "a name in named_struct must be a constant text");
      }
      if (!names.add(name)) {
        throw new ArgumentException(i, "named_struct has the name " + name + " twice");
      }
      fields.add(new Field(name, call.type(i + 1)));
    }
    return structOf(call, fields);
  }

  private static StructType structOf(Call call, List<Field> fields) {
    if (fields.isEmpty()) {
      throw new ArgumentException(ArgumentException.WHOLE_CALL, call.name() + " needs a field");
    }
    return new StructType(List.copyOf(fields));
  }
}
