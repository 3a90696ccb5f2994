package dev.hivespeedy.table;

import static dev.hivespeedy.table.Fixtures.MINIMAL;
import static dev.hivespeedy.table.Fixtures.edited;
import static dev.hivespeedy.table.Fixtures.parse;
import static dev.hivespeedy.table.Fixtures.problems;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class YamlDocumentsTest {
  static Stream<Arguments> sameTable() {
    return Stream.of(
        argumentSet("byte-order mark", "\uFEFF" + MINIMAL),
        argumentSet("CRLF", MINIMAL.replace("\n", "\r\n")),
        argumentSet("among others", "---\n---\nkind: Secret\n---\n" + MINIMAL + "---\n# end\n"),
        argumentSet("JSON with tabs", edited().replace("  ", "\t")),
        argumentSet("JSON with escaped slashes", edited().replace("/", "\\/")),
        argumentSet(
            "tab before a comment",
            MINIMAL.replace("kind: HiveSpeedyTable", "kind: HiveSpeedyTable\t# ours")),
        argumentSet(
            "empty sections", MINIMAL + "  lateFiles:\n  rebuilds:\n  s3: ~\n  flink: {}\n"),
        argumentSet("YAML 1.1 booleans", MINIMAL + "  s3: {pathStyleAccess: no}\n"),
        argumentSet(
            "merge keys",
            MINIMAL
                + "  flink:\n    ingest: &job {cpu: 2}\n    convert: {<<: *job, memory: 4Gi}\n"),
        argumentSet(
            "as the API server returns it",
            edited(
                "metadata={name: actions, namespace: default, uid: u, generation: 3, labels: {a: b}, managedFields: [{manager: kubectl}], creationTimestamp: '2021-05-29T00:00:00Z'}",
                "status={observedGeneration: 3, newer: [1]}")));
  }

  @ParameterizedTest
  @MethodSource
  void sameTable(String text) {
    assertThat(parse(text)).isEqualTo(parse(MINIMAL));
  }

  static Stream<Arguments> noTable() {
    return Stream.of(
        argumentSet("empty", "", "holds no table"),
        argumentSet("plain text", "hello", "holds no table"),
        argumentSet("two tables", MINIMAL + "---\n" + MINIMAL, "holds 2 tables"),
        argumentSet("UTF-16 read as UTF-8", "k\0i\0", "save it as UTF-8"),
        argumentSet("deep", "a: " + "[".repeat(50_000), "deeper than 100 levels"),
        argumentSet("large", "#".repeat(4 << 20), "larger than 3 MiB"),
        argumentSet("unknown alias", "a: *b", "at line 1"),
        argumentSet("merged into itself", "a: &a {<<: *a}", "refers to itself"),
        argumentSet("aliases of aliases", aliasesOfAliases(), "over 50000 values"),
        argumentSet("merged text", "a: {<<: b}", "not valid YAML"));
  }

  private static String aliasesOfAliases() {
    StringBuilder yaml = new StringBuilder("a0: &a0 [x, x, x]\n");
    for (int i = 1; i <= 16; i++) {
      yaml.append("a%1$d: &a%1$d [*a%2$d, *a%2$d, *a%2$d]\n".formatted(i, i - 1));
    }
    return yaml.toString();
  }

  @ParameterizedTest
  @MethodSource
  void noTable(String text, String message) {
    assertThat(problems(text)).singleElement().asString().contains(message);
  }

  @Test
  void takesAnUnquotedDay() {
    assertThat(parse(MINIMAL + "  startFrom: 2021-05-29\n").startFrom())
        .isEqualTo(Period.parse("2021-05-29"));
  }
}
