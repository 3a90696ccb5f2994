package dev.hivespeedy.e2e.readers;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.engines.Hive;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.e2e.pipeline.Edits;
import dev.hivespeedy.e2e.pipeline.Input;
import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Hive 4.1 runs each script of the resources' folder {@code nightly}. Then {@code speedy init
 * --sql} describes a shadow of its table, {@code speedy run} builds that, and Hive reads both.
 */
@Tag("readers")
class NightlyJobsTest {
  private static final Path SCRIPTS =
      Project.root().resolve("e2e-tests/src/test/resources/nightly");
  private static final String DAY = "2021-05-29";

  private static Hive hive;

  private final String database = SqlEngine.newName();
  private final Map<String, String> variables = new HashMap<>();

  @TempDir Path folder;

  @BeforeAll
  static void startHive() {
    hive = Hive.startForScripts(Metastore.shared());
  }

  @AfterAll
  static void stopHive() {
    hive.close();
  }

  @BeforeEach
  void setVariables() {
    variables.put("raw", folder.resolve("raw").toString());
    variables.put("warehouse", folder.resolve("warehouse").toString());
    variables.put("db", database);
    variables.put("dt", DAY);
  }

  @Test
  void aCopyNeedsNoExpression() throws Exception {
    landEvents("dt=2021-05-28", "dt=2021-05-29");
    assertThat(compare("copy", "events")).doesNotContain("expr:", "transform:");
  }

  @Test
  void valuesAreConvertedAsInsertDoes() throws Exception {
    variables.putAll(Map.of("y", "2021", "m", "05", "d", "29"));
    landEvents("2021/05/28", "2021/05/29");
    assertThat(compare("conversions", "converted")).contains("compression: Gzip");
  }

  @Test
  void anArrayIsExplodedWithPositions() throws Exception {
    variables.put("ds", DAY);
    landEvents("region=eu/dt=2021-05-28", "region=eu/dt=2021-05-29", "region=us/dt=2021-05-29");
    assertThat(compare("order-lines", "order_lines")).contains("compression: Deflate");
  }

  @Test
  void aMapIsExplodedIntoHourlyPartitions() throws Exception {
    variables.put("today", "2021-05-30");
    landEvents("dt=2021-05-28/hour=23", "dt=2021-05-29/hour=00", "dt=2021-05-29/hour=01");
    assertThat(compare("properties", "properties")).contains("period: Hour");
  }

  @Test
  void linesOfTextAreReadAsJson() throws Exception {
    variables.put("hour", "07");
    landEvents("2021-05-29/06", "2021-05-29/07");
    compare("text-lines", "clicks");
  }

  @Test
  void distinctRowsWithAFunctionOfTheUsers() throws Exception {
    // The function's class is one of Hive's own, so the jar can be empty.
    Path jar = folder.resolve("functions.jar");
    new JarOutputStream(Files.newOutputStream(jar)).close();
    variables.put("jar", jar.toString());
    landEvents("dt=2021-05-29");
    compare("distinct", "audiences");
  }

  @Test
  void oneRowForEachKey() throws Exception {
    landEvents("dt=2021-05-28", "dt=2021-05-29");
    compare("once", "events_once");
  }

  @Test
  void subSelectsThatReuseNames() throws Exception {
    landEvents("dt=2021-05-28", "dt=2021-05-29");
    compare("nasty", "tagged");
  }

  @Test
  void aDayOfWikipedia() throws Exception {
    variables.put("dt", "2016-06-27");
    land("dt=2016-06-27", Edits.load().files());
    compare("wikipedia", "edits_by_language");
  }

  private void landEvents(String... folders) throws IOException {
    for (String name : folders) {
      List<String> lines = ShopEvents.lines(name.hashCode());
      int half = lines.size() / 2;
      land(
          name,
          List.of(
              Input.gzip(lines.subList(0, half)), Input.gzip(lines.subList(half, lines.size()))));
    }
  }

  private void land(String name, List<byte[]> files) throws IOException {
    Path raw = Files.createDirectories(folder.resolve("raw").resolve(name));
    for (int i = 0; i < files.size(); i++) {
      Files.write(raw.resolve(i + ".json.gz"), files.get(i));
    }
  }

  /** Returns the resource. */
  private String compare(String job, String tableName) throws Exception {
    Path script = SCRIPTS.resolve(job + ".hql");
    String table = database + "." + tableName;
    runInHive(Files.readString(script));
    // The pipeline then checks the resource against the types and the SerDe that Hive has chosen.
    hive.sql(
        "CREATE EXTERNAL TABLE %1$s_shadow LIKE %1$s LOCATION '%2$s'"
            .formatted(table, folder.resolve("shadow")));

    List<Object> init = new ArrayList<>(List.of("init", "--sql", script, "--table", table));
    init.addAll(List.of("--metastore", Metastore.shared().uri()));
    init.addAll(List.of("--shadow", folder.resolve("shadow")));
    variables.forEach((name, value) -> init.addAll(List.of("--hivevar", name + "=" + value)));
    String resource = Speedy.run(init.toArray()).expect(0).out();
    Speedy.run("run", "--once", "-f", Files.writeString(folder.resolve("table.yaml"), resource))
        .expect(0);

    Map<List<Object>, Long> theirs = countRows(table);
    Map<List<Object>, Long> ours = countRows(table + "_shadow");
    assertThat(theirs).hasSizeGreaterThan(20);
    assertThat(Stream.concat(surplus("Hive", theirs, ours), surplus("we", ours, theirs)))
        .as(resource)
        .isEmpty();
    assertThat(hive.sql("SHOW PARTITIONS " + table + "_shadow"))
        .isEqualTo(hive.sql("SHOW PARTITIONS " + table));
    return resource;
  }

  /** Fills in Airflow's macros as Airflow would, and leaves the variables to Hive. */
  private void runInHive(String script) {
    hive.sql("RESET");
    hive.sql("CREATE DATABASE " + database);
    hive.sql("USE " + database);
    hive.sql("SET dt=" + variables.get("dt"));
    variables.forEach((name, value) -> hive.sql("SET hivevar:" + name + "=" + value));
    String rendered =
        script.replace("{{ ds }}", DAY).replace("{{ ds_nodash }}", DAY.replace("-", ""));
    Stream.of(rendered.replaceAll("(?s)/\\*.*?\\*/", "").split(";\n")).forEach(hive::values);
  }

  private static Map<List<Object>, Long> countRows(String table) {
    return hive.values("SELECT * FROM " + table).stream()
        .collect(groupingBy(Function.identity(), counting()));
  }

  /** Describes a few of the rows that one table has more often than the other. */
  private static Stream<String> surplus(
      String writer, Map<List<Object>, Long> rows, Map<List<Object>, Long> others) {
    return rows.entrySet().stream()
        .filter(row -> row.getValue() > others.getOrDefault(row.getKey(), 0L))
        .map(row -> "%n%s wrote %s %d times".formatted(writer, row.getKey(), row.getValue()))
        .sorted()
        .limit(10);
  }
}
