package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Project;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each example runs by the commands in its comment, and stores the rows of its preview. */
class LocalExamplesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "table, 2021-05-29, 7",
    "orc, 2021-05-29, 7",
    "parquet, 2021-05-29, 7",
    "iceberg, 2021-05-29, 7",
    "event-time, 2021-05-29, 10",
    "hourly, 2021-05-29T22, 2",
    "orders, 2021-05-29, 4"
  })
  void runs(String name, String period, int rows) throws Exception {
    FileUtils.copyDirectory(
        Project.root().resolve("examples/local").toFile(),
        folder.toFile(),
        file -> !file.getName().equals("warehouse"));
    Path file = folder.resolve(name + ".yaml");
    assertThat(file)
        .content()
        .contains("cat -f examples/local/%s.yaml --period %s".formatted(name, period));

    Speedy.run("run", "-f", file, "--once").expect(0);

    String stored = Speedy.run("cat", "-f", file, "--period", period).expect(0).out();
    assertThat(stored.lines()).hasSize(rows);
    String preview = Speedy.run("preview", "-f", file, "--period", period).expect(0).out();
    assertThat(preview.lines().takeWhile(line -> !line.isEmpty()).skip(1).map(String::strip))
        .isNotEmpty()
        .isSubsetOf(stored.lines().toList());
  }
}
