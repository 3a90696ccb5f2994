package dev.hivespeedy.e2e.readers;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.Spark;
import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.table.Column;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An Iceberg table in a Hive metastore, which Spark reads and looks after. */
@Tag("readers")
class IcebergWithSparkTest {
  private static Metastore metastore;
  private static Spark spark;

  @TempDir Path folder;
  private Day day;
  private String table;

  @BeforeAll
  static void start() {
    metastore = Metastore.start(Metastore.Version.V3_1, Map.of("speedy.locks", "true"));
    spark = Spark.withIceberg(metastore);
  }

  @AfterAll
  static void stop() {
    spark.close();
    metastore.close();
  }

  @BeforeEach
  void commitTheDay() throws Exception {
    day = new Day(folder, FileFormat.ICEBERG, metastore);
    table = "lake.default." + day.table();
    day.run();
  }

  @Test
  void sparkReadsEveryCellAndEveryPartition() {
    // Iceberg has neither narrow integers nor char.
    String columns =
        EveryType.COLUMNS.stream()
            .map(
                column ->
                    column.type().toString().matches(".*(tinyint|smallint|char\\(3).*")
                        ? asInHive(column)
                        : column.name())
            .collect(joining(", "));

    Cells.assertEqual(
        EveryType.COLUMNS,
        spark.values("SELECT %s FROM %s".formatted(columns, table)),
        Cells.inMicros(Cells.of(Day.ROWS)));
    assertThat(
            spark.sql("SELECT DISTINCT action FROM %s WHERE dt = '%s'".formatted(table, day.dt())))
        .extracting(row -> row.get(0))
        .containsExactlyInAnyOrder("click", "a b+c", "100%/x=y", "é日本", null);
  }

  private static String asInHive(Column column) {
    return switch (column.name()) {
      case "padded" -> "rpad(padded, 3)";
      case "mixed" ->
          "if(mixed IS NULL, NULL, named_struct('b', mixed.b, 't', tinyint(mixed.t), 's', smallint(mixed.s), 'f', mixed.f, 'd', mixed.d, 'v', mixed.v, 'c', rpad(mixed.c, 3), 'y', mixed.y, 'm', mixed.m))";
      default -> "%s(%s)".formatted(column.type(), column.name());
    };
  }

  @Test
  void rowsThatSparkHasCompactedAreStillOurs() throws Exception {
    addLateRow(100);
    spark.sql(
        "CALL lake.system.rewrite_data_files(table => 'default.%s', options => map('rewrite-all', 'true'))"
            .formatted(day.table()));
    assertThat(
            spark.sql(
                "SELECT file_path FROM %s.files WHERE file_path LIKE '%%speedy-b%%'"
                    .formatted(table)))
        .isEmpty();
    addLateRow(101);
    spark.sql(
        "CALL lake.system.expire_snapshots(table => 'default.%s', older_than => TIMESTAMP '2999-01-01 00:00:00')"
            .formatted(day.table()));
    assertThat(day.site().onPeriod("verify").expect(0).out()).contains("Iceberg reads 62 rows");

    rebuild("");

    assertThat(spark.sql("SELECT count(*), count(DISTINCT id) FROM " + table))
        .containsExactly(List.of("62", "62"));
    assertThat(
            spark.sql(
                "SELECT operation, summary['hivespeedy.revision'] FROM %s.snapshots ORDER BY committed_at"
                    .formatted(table)))
        .containsExactly(List.of("append", "3"), List.of("overwrite", "4"));
  }

  @Test
  void rowsThatSparkHasDeletedComeBackOnlyIfARebuildSaysSo() throws Exception {
    spark.sql(
        "ALTER TABLE %s SET TBLPROPERTIES ('write.delete.mode' = 'merge-on-read')"
            .formatted(table));
    spark.sql("DELETE FROM %s WHERE id = 3".formatted(table));

    assertThat(day.site().onPeriod("cat").expect(0).out().lines()).hasSize(59);
    assertThat(day.site().onPeriod("verify").expect(3).out())
        .contains("deletes.parquet is not in the ledger");

    rebuild(", replaceForeign: true");
    assertThat(day.site().onPeriod("verify").expect(0).out()).contains("Iceberg reads 60 rows");
  }

  @Test
  void initTakesTheFormatColumnsAndKeysFromTheTable() throws Exception {
    String yaml =
        Speedy.run("init", "--metastore", metastore.uri(), "--table", day.table(), day.rawFolder())
            .expect(0)
            .out();

    assertThat(yaml)
        .contains(
            "format: Iceberg",
            "{name: price, type: \"decimal(5,2)\"}",
            "{name: dt, pattern: yyyy-MM-dd}",
            "{name: action, type: string}")
        .doesNotContain("serde");
  }

  private void addLateRow(int id) throws Exception {
    day.upload("late " + id, List.of("{\"id\":%d,\"action\":\"click\"}".formatted(id)));
    day.run();
  }

  private void rebuild(String permissions) throws Exception {
    day.site()
        .set(
            "rebuilds",
            "[{name: again, from: '%s', to: '%1$s'%s}]".formatted(day.dt(), permissions));
    day.run();
  }
}
