package dev.hivespeedy.e2e.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.sql.compile.TableCheck;
import dev.hivespeedy.table.EditRules;
import dev.hivespeedy.table.Tables;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each release's resources still open whole. {@code AdmissionTest} gives them to an API server. */
class ResourcesTest {
  private static final KubernetesSerialization KUBERNETES = new KubernetesSerialization();
  private static final Pattern FIELD = Pattern.compile("(?m)^v\\w+ (\\S+) is ");

  static List<Release> releases() {
    return Release.all();
  }

  @ParameterizedTest
  @MethodSource("releases")
  void theCommandAndTheOperatorTakeThemAndLoseNoValue(Release release) throws IOException {
    for (Path file : release.resources()) {
      HiveSpeedyTable table = KUBERNETES.unmarshal(Files.readString(file), HiveSpeedyTable.class);

      assertThat(
              EditRules.check(
                  ResourceText.read(file).asWritten(),
                  Tables.check(table, TableCheck.WITHOUT_JARS)))
          .isEmpty();
      assertThat(Leaves.of(KUBERNETES.asJson(table)))
          .containsAllEntriesOf(Leaves.of(Files.readString(file)));
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void togetherTheyHaveEveryFieldOfTheirRelease(Release release) throws IOException {
    Set<String> present = new TreeSet<>();
    for (Path file : release.resources()) {
      Leaves.of(Files.readString(file))
          .keySet()
          .forEach(path -> present.add(path.replaceAll("\\[\\d+]", "[]")));
    }

    assertThat(
            FIELD
                .matcher(Files.readString(release.names("crd")))
                .results()
                .map(field -> field.group(1)))
        .isNotEmpty()
        .filteredOn(
            field ->
                present.stream()
                    .noneMatch(path -> path.matches(Pattern.quote(field) + "([.\\[].*)?")))
        .as("fields to add to e2e-tests/src/test/resources/every-field")
        .isEmpty();
  }
}
