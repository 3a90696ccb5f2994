package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HiveSpeedyTable;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest {
  private static final Path EXAMPLES = Path.of("../examples");

  static List<Path> examples() throws IOException {
    try (Stream<Path> files = Files.walk(EXAMPLES, 2)) {
      return files.filter(file -> file.toString().endsWith(".yaml")).toList();
    }
  }

  @ParameterizedTest
  @MethodSource("examples")
  void isValidWhereItIsMeantToRun(Path file) throws IOException {
    Table table = parse(file);
    if (!file.startsWith(EXAMPLES.resolve("local"))) {
      HiveSpeedyTable resource =
          new KubernetesSerialization().unmarshal(Files.readString(file), HiveSpeedyTable.class);
      assertThat(Tables.check(resource)).isEqualTo(table);
    }
  }

  @Test
  void theLocalExampleStartsAtItsRawFiles() throws IOException {
    Table table = parse(EXAMPLES.resolve("local/table.yaml"));
    SourceLayout layout = table.source().layout();
    Path raw = ((Location.Local) layout.root()).path();
    assertThat(raw.resolve(layout.prefixes(table.startFrom()).get(0))).isNotEmptyDirectory();
  }

  private static Table parse(Path file) throws IOException {
    return Tables.parse(Files.readString(file), file.getParent(), ColumnCheck.NONE);
  }
}
