package dev.hivespeedy.format;

import static dev.hivespeedy.format.TestTable.column;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.api.internal.TypeSyntax;
import dev.hivespeedy.format.rcfile.RcFileType;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DataType;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.junit.jupiter.api.Test;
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
    assertThatIllegalArgumentException()
        .isThrownBy(() -> RcFileType.checked(column("c", "array<" + type + ">"), serde))
        .withMessageContaining("nested deeper");
  }

  /** Release 0.1.0 read types with Hive's parser, and stored each one that it accepted. */
  @Test
  void readsEachTypeThatHiveAndTheApiServerTakeAsHiveDoes() {
    List<String> good =
        List.of(
            "int(11)",
            "map<decimal(19,2),array<char(20)>>",
            "struct<a:varchar(010),b c:date,>",
            "struct<é.$_1:struct<map:decimal,z:string(x)>>");
    String slips = " <>(),:;._-019aZ";
    Random random = new Random(1);
    int compared = 0;
    for (int i = 0; i < 5000; i++) {
      var text = new StringBuilder(good.get(i % good.size()));
      int at = random.nextInt(text.length());
      int slip = random.nextInt(slips.length());
      text.replace(at, at + random.nextInt(2), slips.substring(slip, slip + random.nextInt(2)));
      String type =
          text.toString().strip().replaceAll(" +", " ").replaceAll(" ?([<>(),:]) ?", "$1");
      TypeInfo[] inHive = new TypeInfo[1];
      Throwable refusal =
          catchThrowable(
              () ->
                  inHive[0] =
                      TypeInfoUtils.getTypeInfoFromTypeString(type.toLowerCase(Locale.ROOT)));
      // Hive's parser takes decimal(19) for decimal(10,0), unlike its SQL.
      if (refusal == null && TypeSyntax.admits(type) && !type.matches(".*(decimal\\(\\d+\\)).*")) {
        assertThat(DataType.parse(type).inLowerCase()).hasToString(inHive[0].getTypeName());
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(1000);
  }
}
