package dev.hivespeedy.table;

import static dev.hivespeedy.table.Fixtures.BASE;
import static dev.hivespeedy.table.Fixtures.MINIMAL;
import static dev.hivespeedy.table.Fixtures.edited;
import static dev.hivespeedy.table.Fixtures.problems;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.api.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProblemsTest {
  @ParameterizedTest(name = "{0}")
  @CsvFileSource(resources = "/mistakes.txt", delimiter = '|', quoteCharacter = '`')
  void oneMistakeIsOneProblem(String edits, String path, String message) {
    List<Problem> problems = problems(edited(edits.split(" & ")));
    assertThat(problems).hasSize(1);
    assertThat(problems.get(0).path())
        .isEqualTo(path == null ? edits.substring(0, edits.indexOf('=')) : path);
    assertThat(problems.get(0).message()).contains(message).doesNotContain("\n");
  }

  @Test
  void reportsProblemsOfShapeAndOfMeaningTogether() {
    String yaml =
        """
        apiVersion: v1
        kind: HiveSpeedyTable
        metadata: {name: actions}
        spec:
          source:
            locaton: s3://logs/{yyyy-MM-dd}/
          table:
            location: s3://warehouse/actions
            location: s3://warehouse/other
            serde: Text
            columns:
              - user_id
              - {name: data, type: map<string,string>}
              - {name: DT, type: string}
          lateFiles: {wait: soon}
        """;
    assertThat(problems(yaml))
        .extracting(Problem::toString)
        .containsExactly(
            "spec.table.location: is set again on line 9; keep one",
            "spec.source.locaton: unknown field; did you mean location?",
            "spec.table.serde: found Text, but expected one of LazyBinaryColumnar, Columnar",
            "spec.table.columns[0]: found user_id, but expected fields; write them as name: value",
            "spec.table.columns[1].type: is cut off at a comma; put the type in quotes",
            "apiVersion: \"v1\" is not ours; set it to hivespeedy.dev/v1alpha1",
            "spec.table.columns[2].name: DT is also the name of spec.table.partitioning.time[0], and Hive ignores letter case; remove or rename one",
            "spec.lateFiles.wait: \"soon\" is not a duration; write whole numbers of ms, s, m, h or d, as in 90s or 1h30m");
  }

  /** Jackson has an error of another kind for nearly each pair of a field's type and a value's. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "[[]]",
        "[a]",
        "{}",
        "{a: b}",
        "''",
        "' '",
        "a",
        "'1'",
        "'NaN'",
        "'null'",
        "1",
        "1.5",
        "99999999999",
        "1e400",
        "true"
      })
  void noValueInAnyFieldGivesAnErrorOfJacksons(String value) {
    for (String field :
        List.of(
            "apiVersion",
            "metadata",
            "metadata.annotations",
            "status",
            "spec",
            "spec.suspend",
            "spec.rebuilds",
            "spec.startFrom",
            "spec.source.notifications",
            "spec.table.format",
            "spec.table.compressionLevel",
            "spec.flink.savepoints.trigger",
            "spec.flink.ingest.cpu",
            "spec.flink.podTemplate",
            "spec.flink.configuration")) {
      try {
        Fixtures.parse(edited(field + "=" + value));
      } catch (InvalidTableException e) {
        assertThat(e.problems()).as(field).allMatch(problem -> problem.path().startsWith(field));
      }
    }
  }

  @Test
  void namesTheSameMistakeInEachOfAsManyColumnsAsATableMayHave() {
    String columns =
        IntStream.range(0, TableSpec.MOST_COLUMNS)
            .mapToObj(i -> "{name: c" + i + ", typ: int}")
            .collect(Collectors.joining(", ", "[", "]"));
    assertThat(problems(edited("spec.table.columns=" + columns)))
        .filteredOn(problem -> problem.message().endsWith("did you mean type?"))
        .hasSize(TableSpec.MOST_COLUMNS);
  }

  @Test
  void namesEveryMissingField() {
    assertThat(problems("kind: HiveSpeedyTable"))
        .extracting(Problem::path)
        .containsExactly(
            "apiVersion",
            "metadata.name",
            "spec.source.location",
            "spec.table.location",
            "spec.table.columns");
  }

  @Test
  void blamesTheTypeOrTheFormatAsTheColumnCheckFinds() {
    String yaml =
        edited(
            "spec.table.columns=[{name: a, type: binary, format: x}, {name: b, type: date, format: x}, {name: c, type: date}]");
    ColumnCheck check =
        (column, serde) ->
            column.type() == DataType.Primitive.BINARY || column.format() != null
                ? Optional.of("no " + column.name())
                : Optional.empty();
    assertThatThrownBy(() -> Tables.parse(yaml, BASE, check))
        .hasMessage("spec.table.columns[0].type: no a\nspec.table.columns[1].format: no b");
  }

  @Test
  void showsAValueAsItWasSpelled() {
    assertThat(problems(MINIMAL + "  s3: {region: 01.50, pathStyleAccess: !!bool maybe}"))
        .extracting(Problem::message)
        .containsExactly(
            "found 01.50, but expected text; put it in quotes, with its unit if it has one",
            "found maybe, but expected true or false, without quotes");
  }

  @Test
  void namesTheLineOfASyntaxError() {
    assertThat(problems(MINIMAL.replace("  table:", "\ttable:")))
        .singleElement()
        .asString()
        .startsWith("not valid YAML at line 8, column 1");
  }
}
