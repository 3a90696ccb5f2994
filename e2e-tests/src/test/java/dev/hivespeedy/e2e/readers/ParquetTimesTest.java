package dev.hivespeedy.e2e.readers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.e2e.engines.DuckDb;
import dev.hivespeedy.e2e.engines.Hive;
import dev.hivespeedy.e2e.engines.Hive3;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.Spark;
import dev.hivespeedy.e2e.engines.Trino;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What each engine shows of the times in a Parquet table of New York. Spark and Trino run in that
 * zone, and the others do not.
 */
@Tag("readers")
class ParquetTimesTest {
  private static final ZoneId NEW_YORK = ZoneId.of("America/New_York");
  private static final String SAME = "the same";

  private static Metastore forSpark;
  private static Spark spark;
  private static Hive3 hive3;
  private static Trino trino;
  private static DuckDb duckDb;

  @TempDir Path folder;

  @BeforeAll
  static void start() {
    forSpark = Metastore.start(Metastore.Version.V3_1, Map.of());
    spark = Spark.start(forSpark, NEW_YORK);
    hive3 = new Hive3(ZoneId.of("Asia/Tokyo"));
    trino = new Trino();
    duckDb = new DuckDb();
  }

  @AfterAll
  static void stop() {
    duckDb.close();
    trino.close();
    hive3.close();
    spark.close();
    forSpark.close();
  }

  static List<List<String>> manual() throws IOException {
    return Manual.table("Times in Parquet");
  }

  /** A row is a value, and what each engine shows. */
  @ParameterizedTest
  @MethodSource("manual")
  void timesShowAsTheManualSaysAtAnyDepth(List<String> row) throws IOException {
    String value = row.get(0);
    TableFile file = write(value.contains(":") ? "timestamp" : "date", value);
    List<Column> columns = file.encoding().columns();
    String types = columns.stream().map(it -> it.type().toString()).collect(joining(";"));

    List<String> shown =
        Stream.of(
                hive3.read(file.path(), FileFormat.PARQUET, columns),
                Hive.shared().values("SELECT * FROM " + file.createIn(Hive.shared())),
                spark.values("SELECT * FROM " + file.createIn(spark)),
                trino.read(file.path(), FileFormat.PARQUET, types, NEW_YORK),
                inDuckDb(file.path()))
            .map(ParquetTimesTest::onlyValue)
            .toList();

    assertThat(shown)
        .isEqualTo(row.stream().skip(1).map(cell -> cell.replace(SAME, value)).toList());
  }

  @Test
  void hivesVectorizedReaderShowsTheSame() throws IOException {
    String time = "2021-05-29 12:00:00.123456789";
    String table = write("timestamp", time).createIn(Hive.shared());

    List<List<Object>> rows =
        Hive.shared()
            .values(
                "SELECT plain FROM %s WHERE plain = timestamp '%s'".formatted(table, time),
                Map.of(
                    "hive.fetch.task.conversion",
                    "none",
                    "hive.vectorized.execution.enabled",
                    "true"));

    assertThat(onlyValue(rows)).isEqualTo(time);
  }

  @Test
  void duckDbShowsTheSameOfSparksOwnInsert() throws IOException {
    String time = "2021-05-29 12:00:00.123456";
    Path theirs = Files.createDirectory(folder.resolve("theirs"));
    TableFile ours = write("timestamp", time);
    String table = new TableFile(theirs.resolve("part"), ours.encoding()).createIn(spark);

    spark.sql(
        "INSERT INTO %s SELECT t, array(t), map('k', t), named_struct('f', t) FROM (SELECT timestamp '%s' t)"
            .formatted(table, time));

    assertThat(inDuckDb(ours.path())).isEqualTo(inDuckDb(theirs.resolve("part-*")));
  }

  /** New York's clocks show 01:30 at both of these instants. */
  @ParameterizedTest
  @ValueSource(strings = {"2021-11-07T05:30:00Z", "2021-11-07T06:30:00Z"})
  void sparkFindsARecordsOwnInstantInASessionOfAnyZone(Instant instant) throws IOException {
    String table = write("timestamp", instant.toString()).createIn(spark);

    List<List<Object>> rows =
        spark.values(
            "SELECT unix_seconds(plain) FROM %s WHERE plain = timestamp '%s'"
                .formatted(table, instant),
            Map.of("spark.sql.session.timeZone", "Asia/Tokyo"));

    assertThat(rows).containsExactly(List.of(instant.getEpochSecond()));
  }

  private TableFile write(String type, String value) throws IOException {
    List<Column> columns =
        List.of(
            EveryType.column("plain", type),
            EveryType.column("items", "array<" + type + ">"),
            EveryType.column("entries", "map<string," + type + ">"),
            EveryType.column("parts", "struct<f:" + type + ">"));
    Map<String, Object> row =
        Map.of(
            "plain",
            value,
            "items",
            List.of(value),
            "entries",
            Map.of("k", value),
            "parts",
            Map.of("f", value));
    return TableFile.write(
        Files.createDirectory(folder.resolve("ours")),
        TableFile.inZone(FileFormat.PARQUET, columns, NEW_YORK),
        List.of(row));
  }

  private static List<List<Object>> inDuckDb(Path files) {
    return duckDb.values(
        "SELECT plain::text, items[1]::text, entries['k']::text, parts.f::text FROM read_parquet('%s')"
            .formatted(files));
  }

  /** The value that the one row has in every column, or all of them if they differ. */
  private static String onlyValue(List<List<Object>> rows) {
    assertThat(rows).hasSize(1);
    List<String> values = new ArrayList<>();
    for (Object cell : rows.get(0)) {
      Object inner =
          cell instanceof Map<?, ?> map
              ? map.values().iterator().next()
              : cell instanceof List<?> items ? items.get(0) : cell;
      values.add(Json.of(inner).replace("\"", ""));
    }
    return values.stream().distinct().collect(joining(" and "));
  }
}
