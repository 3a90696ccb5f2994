package dev.hivespeedy.e2e.pipeline;

import static dev.hivespeedy.e2e.pipeline.Applied.step;
import static dev.hivespeedy.e2e.pipeline.Applied.until;
import static dev.hivespeedy.e2e.pipeline.Kubectl.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.hivespeedy.e2e.engines.Hive;
import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A nightly job's script becomes a table on the cluster, which must have the rows of Hive's. */
@Tag("cluster")
class ClusterNightlyJobTest {
  private static final Path EXAMPLES = Project.root().resolve("examples");
  private static final String FILTER = "NOT isRobot";
  private static final String NEW_FILTER = "isRobot AND word_count(page) > 1";
  private static final String FUNCTION_CLASS = "com.example.WordCount";
  private static final int FILES = 4;

  private static final String JARS_FROM_CONFIG_MAP =
      """
      spec:
        volumes:
          - {name: udfs, configMap: {name: udfs}}
        containers:
          - name: flink-main-container
            volumeMounts: [{name: udfs, mountPath: /opt/hive-speedy/udf, readOnly: true}]
      """;

  @TempDir Path folder;
  private Site site;
  private Applied table;
  private String script;

  @Test
  void itEqualsHivesInsertThroughBadEditsANewFilterAndARebuild() throws Exception {
    Input input = edits();
    site = new Site(Site.Kind.MINIO, folder, input);
    site.upload("early", input.slice(0, FILES - 1));
    describeByScript();
    table = Applied.small(site.set("lateFiles.batchInterval", "5s"));
    try (var unused = table) {
      step("Apply");
      table.apply().awaitCondition("Ready");
      Applied.awaitCommitted(site, FILES - 1);
      List<String> pods = table.pods();

      step("Misspell a name");
      assertThat(refusalOf("transform.where", "NOT isRobt"))
          .containsIgnoringCase("spec.transform.where: at character 5")
          .containsIgnoringCase("did you mean isRobot");

      step("Call a function that the image lacks");
      site.set("transform.functions", "[{name: word_count, class: " + FUNCTION_CLASS + "}]");
      assertThat(refusalOf("transform.where", NEW_FILTER))
          .contains("spec.transform.where: at character 13", FUNCTION_CLASS);

      step("Add a late file meanwhile");
      site.upload("late", input.slice(FILES - 1, FILES));
      Applied.awaitCommitted(site, FILES);
      assertThat(table.pods()).containsAll(pods);
      createHivesTables();
      List<List<Object>> before = assertEqualsHivesInsert(FILTER);

      step("Mount the jar, and add a rebuild");
      Path jar = UdfJar.build(folder);
      kubectl("create", "configmap", "udfs", "--from-file=" + jar);
      int revision = revision();
      site.set("rebuilds", "[{name: robots, from: '%1$s', to: '%1$s'}]".formatted(site.day()));
      table.set("flink.podTemplate", JARS_FROM_CONFIG_MAP).awaitCondition("Ready");
      until(this::revision, now -> now > revision);
      Hive.shared()
          .sql(
              "CREATE TEMPORARY FUNCTION word_count AS '%s' USING JAR '%s'"
                  .formatted(FUNCTION_CLASS, jar.toUri()));
      assertThat(assertEqualsHivesInsert(NEW_FILTER)).doesNotContainAnyElementsOf(before);
      assertThat(table.pods("hivespeedy.dev/job=check")).isEmpty();
    } finally {
      kubectl("delete", "configmap", "udfs", "--ignore-not-found");
    }
  }

  private static Input edits() {
    var random = new Random(22);
    List<String> namespaces = List.of("Main", "User talk", "利用者", "a/b=c%");
    List<byte[]> files =
        IntStream.range(0, FILES)
            .mapToObj(
                file ->
                    IntStream.range(file * 500, (file + 1) * 500)
                        .mapToObj(
                            row ->
                                JsonNodeFactory.instance
                                    .objectNode()
                                    .put("channel", row % 7 == 0 ? null : "#w" + row % 5)
                                    .put("namespace", namespaces.get(random.nextInt(4)))
                                    .put("page", "Straße ".repeat(random.nextInt(3)) + row)
                                    .put("isRobot", row % 11 == 0 ? null : random.nextBoolean())
                                    .put("added", random.nextInt(1000))
                                    .put("deleted", row % 13 == 0 ? null : random.nextInt(1000))
                                    .toString())
                        .toList())
            .map(lines -> Uncheck.get(() -> Input.gzip(lines)))
            .toList();
    return new Input(
        files, List.of(new Column("page", "string", List.of("page"), null)), "namespace");
  }

  /** Takes every section that {@code speedy init --sql} writes. */
  private void describeByScript() throws IOException, InterruptedException {
    script =
        Files.readString(EXAMPLES.resolve("nightly/edits.hql"))
            .replace("s3://example-logs/edits", site.table().source().layout().root().toString())
            .replace("s3://example-warehouse/edits", site.table().location().toString());
    assertThat(script).contains(FILTER);
    Path file = Files.writeString(folder.resolve("edits.hql"), script);
    JsonNode spec =
        new YAMLMapper().readTree(Speedy.run("init", "--sql", file).expect(0).out()).get("spec");
    for (Map.Entry<String, JsonNode> section : spec.properties()) {
      site.set(section.getKey(), section.getValue().toString());
    }
  }

  /** Applies a bad edit, and returns the message that the status has within a minute. */
  private String refusalOf(String path, String value) throws IOException {
    Instant start = Instant.now();
    String message = table.set(path, value).awaitReason("InvalidSpec");
    Duration taken = Duration.between(start, Instant.now());
    step("Refused after " + taken.toSeconds() + " s: " + message);
    assertThat(taken).isLessThan(Duration.ofMinutes(1));
    return message;
  }

  private int revision() throws IOException {
    return site.success().map(success -> success.get("revision").asInt()).orElse(0);
  }

  private List<String> statements(String start) {
    return Stream.of(script.replaceAll("(?m)^--.*", "").split(";"))
        .map(statement -> statement.strip().replace("{{ ds }}", site.day().toString()))
        .filter(statement -> statement.startsWith(start))
        .toList();
  }

  /**
   * The script's own target lies in a local folder, and a copy of it named ours reads our table.
   */
  private void createHivesTables() {
    Hive hive = Hive.shared();
    List<String> creates = statements("CREATE");
    String ours = site.table().location().toString();
    hive.sql(creates.get(0));
    hive.sql(creates.get(1).replace(ours, folder.resolve("theirs").toUri().toString()));
    hive.sql(creates.get(1).replaceFirst(" edits ", " ours "));
    hive.sql(statements("MSCK").get(0));
  }

  private List<List<Object>> assertEqualsHivesInsert(String filter) {
    Hive hive = Hive.shared();
    hive.sql(statements("INSERT").get(0).replace(FILTER, filter));
    // By default, MSCK refuses a partition whose value has a slash.
    hive.values("MSCK REPAIR TABLE ours", Map.of("hive.msck.path.validation", "ignore"));
    List<List<Object>> theirs = hive.values("SELECT * FROM edits");
    assertThat(theirs).hasSizeGreaterThan(500);
    assertThat(hive.values("SELECT * FROM ours")).containsExactlyInAnyOrderElementsOf(theirs);
    step("Both have these " + theirs.size() + " rows");
    return theirs;
  }
}
