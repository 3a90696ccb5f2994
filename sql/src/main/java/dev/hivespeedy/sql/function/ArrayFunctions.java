package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.any;
import static dev.hivespeedy.sql.function.Parameter.array;
import static dev.hivespeedy.sql.function.Parameter.integer;
import static dev.hivespeedy.sql.function.Parameter.map;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Parameter.truth;
import static dev.hivespeedy.sql.function.Result.AS_FIRST;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;
import static java.util.Objects.requireNonNull;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.Field;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.StructType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of arrays. */
final class ArrayFunctions {
  private static final Parameter<List<?>> ARRAY = array("array");
  private static final Result ITEM = new Result("the items' type", call -> Items.typeAt(call, 0));
  private static final String COMMON_ARRAY = "array of the common type";
  private static final String EQUAL_NUMBERS = "NaN equals NaN, and -0.0 equals 0.0.";

  private static final Parameter<List<?>> ARRAY_OF_SCALARS =
      Parameter.of(
          "array",
          "array",
          type ->
              type.children().stream().anyMatch(Types::isContainer)
                  ? null
                  : ARRAY.acceptance().targetFor(type));
  private static final Parameter<List<?>> ARRAY_OF_STRUCTS =
      Parameter.of(
          "array",
          "array<struct>",
          type ->
              type instanceof ArrayType array && array.element() instanceof StructType
                  ? type
                  : null);

  static final List<BuiltIn> ALL =
      List.of(
          named("array")
              .does("Makes an array of the values.")
              .differs(
                  "An array of nothing but NULL fits any type of array. Hive makes it strings.")
              .binds(
                  List.of(any("value").nullable().repeated()), COMMON_ARRAY, ArrayFunctions::make),
          named("size")
              .does("Counts the items of an array or the entries of a map. It is -1 for NULL.")
              .takes(
                  ARRAY.unread().nullable(),
                  INT,
                  (call, items) -> items == null ? -1 : items.size())
              .takes(
                  map("map").unread().nullable(),
                  INT,
                  (call, map) -> map == null ? -1 : map.size()),
          named("cardinality")
              .does("Counts the items of an array or the entries of a map. It is NULL for NULL.")
              .notInHive()
              .takes(ARRAY.unread(), INT, (call, items) -> items.size())
              .takes(map("map").unread(), INT, (call, map) -> map.size()),
          named("element_at")
              .does(
                  "Gives an array's item, counted from 1 or backwards from -1, or a map's value for a key. It is NULL if there is none. The position 0 rejects the row.")
              .notInHive()
              .takes(
                  ARRAY.unread(), integer("position"), ITEM, (call, items, at) -> itemAt(items, at))
              .binds(
                  List.of(map("map").unread(), any("key")),
                  "the values' type",
                  MapFunctions::lookUp),
          named("array_contains")
              .does("Tells whether an item equals the value. It is false if either is NULL.")
              .binds(
                  List.of(ARRAY.nullable(), any("value").nullable()),
                  "boolean",
                  ArrayFunctions::contains),
          named("array_position")
              .does(
                  "Gives the position of the first item that equals the value, from 1, or else 0.")
              .binds(List.of(ARRAY, any("value")), "int", ArrayFunctions::position),
          extreme("array_min", "least", order -> order),
          extreme("array_max", "greatest", Comparator::reversed),
          named("sort_array")
              .does("Sorts the items. NULL comes first, or last if `ascending` is false.")
              .differs("It takes `ascending`, as in Spark.")
              .takes(
                  List.of(ARRAY, truth("ascending").orElse(true)), AS_FIRST, ArrayFunctions::sort),
          named("sort_array_by")
              .does("Sorts structs by the named fields. The last argument may be `ASC` or `DESC`.")
              .differs("The names must be constants, and each must be a field's.")
              .takes(
                  List.of(
                      ARRAY_OF_STRUCTS,
                      text("field").constant(),
                      text("more").constant().repeated()),
                  AS_FIRST,
                  ArrayFunctions::sortByFields),
          named("array_distinct")
              .does("Keeps the first of equal items.")
              .differs(EQUAL_NUMBERS)
              .takes(
                  List.of(ARRAY),
                  AS_FIRST,
                  call -> {
                    Items items = new Items(call, Items.typeAt(call, 0));
                    return values -> items.distinct(list(values[0]));
                  }),
          named("array_compact")
              .does("Drops the items that are NULL.")
              .takes(
                  ARRAY,
                  AS_FIRST,
                  (call, items) -> items.stream().filter(Objects::nonNull).toList()),
          named("array_remove")
              .does("Drops the items that equal the value. NULL as the value gives NULL.")
              .differs(EQUAL_NUMBERS)
              .differs(
                  "It finds a text that a function gave. Hive misses some, such as that of `regexp_extract`.")
              .binds(List.of(ARRAY, any("value").nullable()), COMMON_ARRAY, ArrayFunctions::remove),
          named("array_append")
              .does("Adds a value at the end.")
              .differs("It adds to an empty array too. Hive leaves that empty.")
              .differs("It takes the result of any function. Hive fails on some.")
              .binds(List.of(ARRAY, any("value").nullable()), COMMON_ARRAY, ArrayFunctions::append),
          named("array_slice")
              .does(
                  "Gives so many items from a position that is counted from 0, or none if the array ends before them. Otherwise a negative start or length rejects the row.")
              .differs("The sum of the start and the length cannot overflow.")
              .differs("NULL as the start or the length gives NULL for an empty array too.")
              .takes(
                  ARRAY,
                  integer("start"),
                  integer("length"),
                  AS_FIRST,
                  (call, items, start, length) -> slice(items, start, length)),
          ofTwo(
              "array_union",
              "that either array has",
              (call, items, a, b) -> items.distinct(joined(call, a, b))),
          ofTwo(
              "array_intersect",
              "that both arrays have",
              (call, items, a, b) -> items.among(a, b, true)),
          ofTwo(
              "array_except",
              "that only the first array has",
              (call, items, a, b) -> items.among(a, b, false)),
          named("array_join")
              .does(
                  "Joins the items as text. An item that is NULL is left out, unless there is a replacement. An empty array gives NULL.")
              .differs(
                  "A char or a binary value is written as CAST writes it, and so are a separator and a replacement of any type.")
              .takes(
                  ARRAY_OF_SCALARS,
                  text("separator"),
                  STRING,
                  (call, items, separator) -> join(call, items, separator, null))
              .takes(
                  ARRAY_OF_SCALARS,
                  text("separator"),
                  text("replacement").nullable(),
                  STRING,
                  ArrayFunctions::join));

  private ArrayFunctions() {}

  private static List<?> list(@Nullable Object value) {
    return (List<?>) requireNonNull(value);
  }

  private static Term make(Call call) {
    DataType type = call.commonType(call.arguments());
    for (int i = 0; i < call.arguments().size(); i++) {
      call.convert(i, type);
    }
    return call.computing(new ArrayType(type), values -> values[0]);
  }

  private static @Nullable Object itemAt(List<?> items, long position) {
    if (position == 0) {
      throw new EvaluationException("element_at counts from 1, and has no position 0");
    }
    long index = position > 0 ? position - 1 : items.size() + position;
    return index >= 0 && index < items.size() ? items.get((int) index) : null;
  }

  /** Converts a call's array and value to the type of these items. */
  private static Items withValue(Call call, Items items) {
    call.convert(0, items.arrayType());
    call.convert(1, items.type());
    return items;
  }

  private static Term contains(Call call) {
    Items items = withValue(call, Items.comparing(call, call.type(1)));
    return call.computing(
        Primitive.BOOLEAN,
        values ->
            values[0] instanceof List<?> array
                && values[1] != null
                && items.position(array, values[1]) > 0);
  }

  private static Term position(Call call) {
    Items items = withValue(call, Items.comparing(call, call.type(1)));
    return call.computing(
        Primitive.INT, values -> items.position(list(values[0]), requireNonNull(values[1])));
  }

  private static Term remove(Call call) {
    Items items = withValue(call, Items.holding(call, call.type(1)));
    return call.computing(
        items.arrayType(),
        values -> {
          List<?> array = list(values[0]);
          Object value = values[1];
          return array.isEmpty() ? array : value == null ? null : items.without(array, value);
        });
  }

  private static Term append(Call call) {
    Items items = withValue(call, Items.holding(call, call.type(1)));
    return call.computing(
        items.arrayType(),
        values -> joined(call, list(values[0]), Collections.singletonList(values[1])));
  }

  private static List<?> joined(Call call, List<?> first, List<?> second) {
    call.checkItems((long) first.size() + second.size());
    List<@Nullable Object> joined = new ArrayList<>(first);
    joined.addAll(second);
    return joined;
  }

  private static BuiltIn extreme(
      String name, String which, UnaryOperator<Comparator<@Nullable Object>> direction) {
    return named(name)
        .does("Gives the " + which + " item that is not NULL.")
        .differs(
            "It compares items as `sort_array` does: it takes arrays, maps and structs, and -0.0 equals 0.0.")
        .takes(
            List.of(ARRAY),
            ITEM,
            call -> {
              var order = direction.apply(new Items(call, Items.typeAt(call, 0)).order());
              return values ->
                  list(values[0]).stream().filter(Objects::nonNull).min(order).orElse(null);
            });
  }

  private static Call.Body sort(Call call) {
    Items items = new Items(call, Items.typeAt(call, 0));
    return values ->
        items.sorted(
            list(values[0]),
            Boolean.TRUE.equals(values[1]) ? items.order() : items.order().reversed());
  }

  private static Call.Body sortByFields(Call call) {
    StructType struct = (StructType) Items.typeAt(call, 0);
    int last = call.arguments().size() - 1;
    String direction = last > 1 ? constantText(call, last).trim() : "";
    boolean descending = direction.equalsIgnoreCase("DESC");
    int lastField = descending || direction.equalsIgnoreCase("ASC") ? last - 1 : last;
    Comparator<@Nullable Object> order = byField(call, struct, 1);
    for (int i = 2; i <= lastField; i++) {
      order = order.thenComparing(byField(call, struct, i));
    }
    Comparator<@Nullable Object> directed = descending ? order.reversed() : order;
    Items items = new Items(call, struct);
    return values -> items.sorted(list(values[0]), directed);
  }

  private static String constantText(Call call, int argument) {
    return String.valueOf(call.arguments().get(argument).constantValue());
  }

  private static Comparator<@Nullable Object> byField(Call call, StructType struct, int argument) {
    String name = constantText(call, argument);
    int index = Types.indexOfField(struct, name);
    if (index < 0) {
      List<String> names = struct.fields().stream().map(Field::name).toList();
      throw new ArgumentException(
          argument,
          "the structs have no field " + name + "; they have " + String.join(", ", names));
    }
    return Comparator.comparing(
        item -> item == null ? null : list(item).get(index),
        new Items(call, struct.fields().get(index).type()).order());
  }

  private static List<?> slice(List<?> items, long start, long length) {
    // A double cannot overflow.
    if (items.isEmpty() || (double) start + length > items.size()) {
      return List.of();
    }
    if (start < 0 || length < 0) {
      throw new EvaluationException("the start or the length of array_slice is negative");
    }
    return items.subList((int) start, (int) (start + length));
  }

  private interface SetOperation {
    List<?> apply(Call call, Items items, List<?> first, List<?> second);
  }

  private static BuiltIn ofTwo(String name, String which, SetOperation operation) {
    return named(name)
        .does("Gives the distinct items " + which + ", in the order in which they come.")
        .differs(EQUAL_NUMBERS)
        .binds(
            List.of(array("first"), array("second")),
            COMMON_ARRAY,
            call -> {
              Items items = Items.holding(call, Items.typeAt(call, 1));
              call.convert(0, items.arrayType());
              call.convert(1, items.arrayType());
              return call.computing(
                  items.arrayType(),
                  values -> operation.apply(call, items, list(values[0]), list(values[1])));
            });
  }

  private static @Nullable String join(
      Call call, List<?> items, String separator, @Nullable String replacement) {
    StringJoiner joined = new StringJoiner(separator);
    for (Object item : items) {
      String text = item == null ? replacement : itemText(item);
      if (text != null) {
        call.checkLength(joined.add(text).length());
      }
    }
    return items.isEmpty() ? null : joined.toString();
  }

  /** Unlike CAST, Hive's array_join writes {@code true} in lower case, and 1.50 as 1.5. */
  private static String itemText(Object item) {
    if (item instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros().toPlainString();
    }
    return item instanceof Boolean ? item.toString() : Values.text(item);
  }
}
