package dev.hivespeedy.e2e.readers;

import static java.util.Arrays.asList;
import static java.util.Collections.singletonMap;

import dev.hivespeedy.table.Column;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table with an id and a column of each type, whose rows go round each column's edge values. */
final class EveryType {
  private static final LocalDateTime NOON = LocalDateTime.parse("2021-05-29T12:00:00.123456789");
  static final LocalDateTime LAST_SECOND_OF_1969 = LocalDateTime.parse("1969-12-31T23:59:59.5");
  private static final LocalDate DAY = NOON.toLocalDate();
  private static final String NINES = "9".repeat(28) + "." + "9".repeat(10);

  private static final List<Samples> SAMPLES =
      List.of(
          of("flag", "boolean", true, false),
          of("tiny", "tinyint", Byte.MIN_VALUE, (byte) 0, Byte.MAX_VALUE),
          of("small", "smallint", Short.MIN_VALUE, (short) -1, Short.MAX_VALUE),
          of("medium", "int", Integer.MIN_VALUE, -113, -112, 0, 127, 128, Integer.MAX_VALUE),
          of("big", "bigint", Long.MIN_VALUE, 0L, (1L << 53) + 1, Long.MAX_VALUE),
          of("single", "float", 0.1f, -1.5e-7f, Float.MAX_VALUE, Float.MIN_VALUE, Float.NaN),
          of("wide", "double", 0.1, 0.0, 1e7, Double.MIN_VALUE, Double.NEGATIVE_INFINITY),
          of("price", "decimal(5,2)", decimals("0.00", "-0.01", "1.50", "100.00", "999.99")),
          of("huge", "decimal(38,10)", decimals(NINES, "-" + NINES, "0.0000000001")),
          of("words", "string", "", "NULL", " é 日本 😀 ", "a\tb\nc\r\\\"\0\1", "long ".repeat(60)),
          of("code", "varchar(5)", "a", "日本語😀é", "ab "),
          of("padded", "char(3)", "abc", "é  ", "   "),
          of("bytes", "binary", "AA==", "/+8BAgM=", "YWJjZA==", "WVdKalpBPT0="),
          of(
              "moment",
              "timestamp",
              NOON,
              NOON.withNano(0),
              LocalDateTime.parse("1970-01-01T00:00"),
              LAST_SECOND_OF_1969,
              LocalDateTime.parse("1901-01-01T00:00:00.000001"),
              LocalDateTime.parse("2038-01-19T03:14:08.25"),
              LocalDateTime.parse("9999-12-31T23:59:59.999999999")),
          of("birthday", "date", DAY, LocalDate.of(1969, 12, 31), LocalDate.of(9999, 12, 31)),
          of("numbers", "array<int>", List.of(), List.of(1), asList(1, 2, 3, 4, 5, 6, 7, null, 9)),
          of("tags", "array<string>", asList("a,b", "", null, "日本"), List.of("x")),
          of(
              "counts",
              "map<string,bigint>",
              Map.of(),
              Map.of("a", 1L, "A", -2L, "", 3L),
              singletonMap("none", null)),
          of("days", "map<int,date>", Map.of(-1, DAY, 300, DAY.plusDays(1))),
          of("point", "struct<x:double,label:string>", point(1.5, "here"), point(null, null)),
          of(
              "mixed",
              "struct<b:boolean,t:tinyint,s:smallint,f:float,d:decimal(5,2),v:varchar(5),"
                  + "c:char(3),y:binary,m:timestamp>",
              Map.of(
                  "b",
                  true,
                  "t",
                  (byte) -1,
                  "s",
                  (short) 300,
                  "f",
                  0.5f,
                  "d",
                  new BigDecimal("-1.20"),
                  "v",
                  "é",
                  "c",
                  "a  ",
                  "y",
                  "/+8BAgM=",
                  "m",
                  NOON)),
          of(
              "deep",
              "array<map<string,array<struct<x:double,label:string>>>>",
              asList(Map.of("k", asList(point(0.5, "a"), null, point(null, ""))), null),
              List.of(Map.of("empty", List.of()), Map.of())));

  static final List<Column> COLUMNS =
      Stream.concat(Stream.of(column("id", "int")), SAMPLES.stream().map(Samples::column)).toList();

  private EveryType() {}

  /** Ten rows hold every value, and a NULL in every column. */
  static List<Map<String, Object>> rows(int count) {
    return IntStream.range(0, count).mapToObj(EveryType::row).toList();
  }

  private static Map<String, Object> row(int id) {
    Map<String, Object> row = new LinkedHashMap<>(Map.of("id", id));
    SAMPLES.forEach(samples -> row.put(samples.column().name(), samples.valueOf(id)));
    return row;
  }

  /** With more columns of type string. */
  static List<Column> columnsAnd(String... names) {
    return Stream.concat(COLUMNS.stream(), Stream.of(names).map(n -> column(n, "string"))).toList();
  }

  static Column columnOf(String type) {
    return SAMPLES.stream()
        .map(Samples::column)
        .filter(c -> c.type().toString().equals(type))
        .findAny()
        .orElseThrow();
  }

  static Column column(String name, String type) {
    return new Column(name, type, List.of(name), null);
  }

  private static Samples of(String name, String type, Object... values) {
    return new Samples(column(name, type), List.of(values));
  }

  private static Object[] decimals(String... values) {
    return Stream.of(values).map(BigDecimal::new).toArray();
  }

  private static Map<String, Object> point(Double x, String label) {
    Map<String, Object> point = new LinkedHashMap<>();
    point.put("x", x);
    point.put("label", label);
    return point;
  }

  private record Samples(Column column, List<Object> values) {
    Object valueOf(int id) {
      int index = id % (values.size() + 1);
      return index < values.size() ? values.get(index) : null;
    }
  }
}
