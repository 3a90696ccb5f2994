package dev.hivespeedy.e2e.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.FlinkSpec;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.api.TableSpec;
import dev.hivespeedy.convert.ConvertJob;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ingest.IngestJob;
import dev.hivespeedy.ingest.plan.RunMode;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * No name that a release has promised is gone. {@code MonitoringTest}, which has the processes
 * running, does the same for their routes and metrics.
 */
class PromisedNamesTest {
  @TempDir Path folder;

  @Test
  void theCrd() throws IOException {
    Promised.assertKept("crd", CrdNames.today());
  }

  @Test
  void commandsAndFlags() throws IOException {
    Promised.assertKept("commands", CommandNames.today());
  }

  @Test
  void exitStatuses() throws Exception {
    Promised.assertKept("exit-statuses", CommandNames.exitStatuses(localTable()));
  }

  @Test
  void javaTypes() throws IOException {
    Promised.assertKept("java", JavaNames.today());
  }

  /** A release's list gets its builders from {@link JavaNames#today}, so they must all be there. */
  @Test
  void everyFieldOfEveryRecordHasASetterInABuilder() {
    List<String> names = JavaNames.today();
    List<Class<?>> records = JavaNames.types().filter(Class::isRecord).toList();
    assertThat(records).contains(TableSpec.class, FlinkSpec.Job.class, PeriodStatus.class);
    for (Class<?> type : records) {
      String record = type.getName().substring(type.getPackageName().length() + 1);
      String builder = record.replace("$", "") + "Builder";
      assertThat(names)
          .contains(
              "%1$s: public static %1$s builder()".formatted(builder),
              "%1$s: public static %1$s builder(%2$s)".formatted(builder, record),
              "%s: public %s build()".formatted(builder, record));
      for (RecordComponent field : type.getRecordComponents()) {
        String setter = "%1$s: public %1$s %2$s(".formatted(builder, field.getName());
        assertThat(names).as(setter).anyMatch(name -> name.startsWith(setter));
      }
    }
  }

  @Test
  void storedFields() throws Exception {
    Promised.assertKept("fields", FieldNames.today());
  }

  /** FlinkDeployments name the classes, and savepoints the uids. */
  @Test
  void jobsAndTheirOperators() throws IOException {
    SettledResource resource = ResourceText.read(localTable()).settled();
    List<String> names = new ArrayList<>();
    for (Class<?> main : List.of(IngestJob.class, ConvertJob.class)) {
      names.add("main class " + main.getName());
    }
    for (Flink.Job job : Flink.Job.values()) {
      StreamGraph graph = job.graph(resource, RunMode.CONTINUOUS, new Configuration());
      assertThat(graph.getExecutionConfig().getSerializerConfig().hasGenericTypesDisabled())
          .as("%s refuses Kryo", job)
          .isTrue();
      for (StreamNode operator : graph.getStreamNodes()) {
        assertThat(operator.getTransformationUID()).as("the uid of %s", operator).isNotNull();
        names.add(job.label() + " uid " + operator.getTransformationUID());
      }
    }
    Promised.assertKept("jobs", names);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a is string       | a is string; b is string | true
          a is string       | b is string              | false
          a is string       | a is integer             | false
          a requires [x, y] | a requires [y]           | true
          a requires [x]    | a requires []            | true
          a requires []     | a requires [x]           | false
          a requires [x]    | a.b requires [x]         | false
          """)
  void onlyAddingAndAskingForLessKeepAPromise(String promised, String today, boolean kept) {
    assertThat(Promised.broken(List.of(promised), List.of(today.split("; "))).isEmpty())
        .isEqualTo(kept);
  }

  private Path localTable() throws IOException {
    return Files.writeString(
        folder.resolve("table.yaml"),
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: events}
        spec:
          source: {location: "raw/dt={yyyy-MM-dd}/"}
          table: {location: table, columns: [{name: id, type: bigint}]}
        """);
  }
}
