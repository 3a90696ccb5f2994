package dev.hivespeedy.flink;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LiveTableTest {
  private static final String YAML =
      """
      apiVersion: hivespeedy.dev/v1alpha1
      kind: HiveSpeedyTable
      metadata: {name: actions}
      spec:
        source: {location: "%s/dt={yyyy-MM-dd}/"}
        table: {location: table, columns: [{name: id, type: int}]}
        lateFiles: {wait: %s}
      """;

  private Instant now = Instant.EPOCH;

  @Test
  void aRebuildThatComesWithNewColumnsWaitsForTheRestart(@TempDir Path folder) throws IOException {
    String yaml = YAML.formatted("one", "1m");
    String rebuild = "  rebuilds: [{name: again, from: 2021-05-29, to: 2021-05-29}]\n";
    Path file = Files.writeString(folder.resolve("t.yaml"), yaml);
    var table = new LiveTable(ResourceText.read(file).settled(), () -> now = now.plusSeconds(1));

    Files.writeString(file, yaml.replace("int}]", "int}, {name: os, type: string}]") + rebuild);
    assertThat(table.get().rebuilds()).isEmpty();

    Files.writeString(file, yaml + rebuild + "  startFrom: 2021-05-30\n");
    assertThat(table.get().rebuilds()).hasSize(1);
    assertThat(table.get().startFrom()).hasToString("2021-05-30");
  }

  @Test
  void theSettingsIdFollowsOnlySettingsThatAreWhollyInForce(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("t.yaml"), withId("a", "one"));
    var table = new LiveTable(ResourceText.read(file).settled(), () -> now = now.plusSeconds(1));
    assertThat(table.get().settingsId()).isEqualTo("a");

    Files.writeString(file, withId("b", "one"));
    assertThat(table.get().settingsId()).isEqualTo("b");

    Files.writeString(file, withId("c", "two"));
    assertThat(table.get().settingsId()).as("badData awaits the restart").isEqualTo("b");
  }

  @Test
  void aRebuildThatComesWithACorrectedPartitionKeyWaitsForTheRestart(@TempDir Path folder)
      throws IOException {
    String yaml =
        YAML.formatted("one", "1m")
            .replace("location: table", "location: table, partitioning: {dynamic: [{name: p}]}");
    Path file = Files.writeString(folder.resolve("t.yaml"), yaml);
    var table = new LiveTable(ResourceText.read(file).settled(), () -> now = now.plusSeconds(1));

    Files.writeString(
        file,
        yaml.replace("{name: p}", "{name: p, from: q}").replace("1m", "2m")
            + "  rebuilds: [{name: again, from: 2021-05-29, to: 2021-05-29}]\n");

    assertThat(table.get().lateFiles().waitTime()).hasMinutes(2);
    assertThat(table.get().rebuilds()).isEmpty();
  }

  private static String withId(String id, String source) {
    return YAML.formatted(source, "1m")
        .replace("metadata: {", "metadata: {annotations: {hivespeedy.dev/settings: " + id + "}, ");
  }

  @Test
  void takesUpOnlySettingsThatNeedNoRestartAndOutlastsABadEdit(@TempDir Path folder)
      throws IOException {
    Path file = Files.writeString(folder.resolve("t.yaml"), YAML.formatted("one", "1m"));
    SettledResource resource = ResourceText.read(file).settled();
    var table = new LiveTable(resource, () -> now = now.plusSeconds(1));

    Files.writeString(file, YAML.formatted("two", "2m"), StandardCharsets.UTF_16);
    assertThat(table.get().lateFiles().waitTime()).hasMinutes(2);
    assertThat(table.get().source().layout().root().toString()).endsWith("one");

    Files.writeString(file, YAML.formatted("one", "soon"));
    assertThat(table.get().lateFiles().waitTime()).hasMinutes(2);
    assertThat(new LiveTable(resource, () -> now).get())
        .as("after a restart of the task")
        .isEqualTo(table.get());
    Files.writeString(
        file, YAML.formatted("one", "3m").replace("location: table", "location: other"));
    assertThat(table.get().lateFiles().waitTime())
        .as("after an edit into another table")
        .hasMinutes(2);
    Files.delete(file);
    assertThat(table.get().lateFiles().waitTime()).hasMinutes(2);
  }
}
