package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransformReaderTest {
  @Test
  void readsEveryStep() {
    Table table =
        Fixtures.table(
            "spec.source.fields=[{name: email, type: string, from: user.email},"
                + " {name: line, type: string, from: $}, {name: dollar, type: int, from: '\"$\"'}]",
            "spec.transform.explode={expr: items, as: item, position: pos, outer: true}",
            "spec.transform.where=NOT is_bot",
            "spec.transform.checks=[{name: positive, expr: item > 0}]",
            "spec.transform.deduplicate={key: [USER_ID], nullsAreEqual: true}",
            "spec.transform.functions=[{name: geo, class: com.example.Udfs$Geo}]");

    assertThat(table.transform())
        .isEqualTo(
            new Transform(
                List.of(
                    new Column("email", "string", List.of("user", "email"), null),
                    new Column("line", "string", List.of(), null),
                    new Column("dollar", "int", List.of("$"), null)),
                new Transform.Explode("items", "item", "pos", true),
                "NOT is_bot",
                List.of(new Transform.Check("positive", "item > 0")),
                new Transform.Deduplication(List.of("USER_ID"), true),
                List.of(new Transform.UserFunction("geo", "com.example.Udfs$Geo"))));
  }

  @Test
  void whatIsComputedReadsNoKey() {
    Table table =
        Fixtures.table(
            "spec.source.fields=[{name: email, type: string}]",
            "spec.table.columns=[{name: email, type: string, expr: lower(email)},"
                + " {name: price, type: int, from: $}]",
            "spec.table.partitioning.dynamic=[{name: Cheap, expr: price < 5}]",
            "spec.table.partitioning.eventTime={expr: timestamp_seconds(price)}");

    assertThat(table.encoding().listedColumns().orElseThrow())
        .containsExactly(
            new Column("email", "string", List.of(), null, "lower(email)"),
            new Column("price", "int", List.of("$"), null));
    assertThat(table.partitioning().dynamic())
        .containsExactly(new DynamicColumn("cheap", List.of(), "string", "price < 5"));
    assertThat(table.partitioning().eventTime())
        .isEqualTo(
            new EventTime(
                List.of(),
                null,
                Duration.ofDays(1),
                Duration.ofHours(1),
                "timestamp_seconds(price)"));
  }

  @Test
  void anEmptyTransformIsNone() {
    assertThat(Fixtures.table("spec.transform={}", "spec.source.fields=[]").transform())
        .isEqualTo(Transform.NONE);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          where: ! is_bot | YAML drops the ! on line 13; put the value in quotes
          where: !is_bot | in quotes if it begins with !
          explode: {expr: NULL, as: item} | a bare NULL for no expr at all
          explode: {expr: null, as: item} | a bare NULL for no expr at all
          """)
  void refusesWhatYamlWouldReadAsAnotherExpression(String step, String message) {
    assertThat(Fixtures.problems(Fixtures.MINIMAL + "  transform:\n    " + step + "\n"))
        .anySatisfy(problem -> assertThat(problem.message()).contains(message));
  }
}
