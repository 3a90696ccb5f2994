package dev.hivespeedy.format;

import static dev.hivespeedy.format.TestTable.column;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.Column;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTypesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        " BIGINT ",
        "Decimal (10, 2)",
        "MAP< string , ARRAY<VarChar(3)> >",
        "struct<\n  userId : int,\n  at: timestamp\n>",
        "map<int,map<int,map<int,array<int>>>>"
      })
  void typeMayBeSpelledFreely(String type) {
    assertThat(HiveTypes.problemWith(column("c", type), Serde.COLUMNAR)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          strnig                   |                  | not a Hive type
          ''                       |                  | not a Hive type
          int,int                  |                  | not a Hive type
          int,                     |                  | not a Hive type
          array<int                |                  | not a Hive type
          array<int>>              |                  | not a Hive type
          varchar                  |                  | not a Hive type
          char(256)                |                  | not a Hive type
          decimal(10.2)            |                  | not a Hive type
          decimal(39,0)            |                  | not a Hive type
          uniontype<int,string>    |                  | not supported
          array<void>              |                  | not supported
          interval_day_time        |                  | not supported
          map<array<int>,int>      |                  | primitive type
          struct<a:int,A:int>      |                  | name of its own
          struct<>                 |                  | needs fields
          int                      | epochSeconds     | only for timestamps and dates
          timestamp                | epochSecs        | nor a java.time pattern
          timestamp                | HH:mm            | whole date
          date                     | YYYY-MM-dd       | whole date
          timestamp                | yyyy-MM-dd hh:mm | hour of the day
          """)
  void problemIsNamed(String type, String format, String problem) {
    assertThat(HiveTypes.problemWith(new Column("c", type, List.of("c"), format), Serde.COLUMNAR))
        .hasValueSatisfying(message -> assertThat(message).contains(problem));
  }

  @ParameterizedTest
  @CsvSource({"COLUMNAR,7", "LAZY_BINARY_COLUMNAR,199"})
  void deepestTypeReadsBack(Serde serde, int depth, @TempDir Path folder) {
    String type = "array<".repeat(depth) + "int" + ">".repeat(depth);
    String value = "[".repeat(depth) + "1, 2" + "]".repeat(depth);
    TestTable table = new TestTable(folder, serde, Compression.NONE, List.of(column("c", type)));
    assertThat(table.roundTrip(List.of("{\"c\":" + value + "}")).get(0).get(0)).hasToString(value);
    assertThat(HiveTypes.problemWith(column("c", "array<" + type + ">"), serde))
        .hasValueSatisfying(message -> assertThat(message).contains("nested deeper"));
  }
}
