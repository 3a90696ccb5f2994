package dev.hivespeedy.sql.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hivespeedy.api.UnmatchedRecordPolicy;
import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.UserFunctions;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.RecordRules;
import dev.hivespeedy.table.Transform;
import dev.hivespeedy.table.Transform.UserFunction;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableExpressionsTest {
  private static final Transform ORDERS =
      Transform.NONE
          .withFields(
              List.of(
                  plain("unused", "int"),
                  plain("email", "string"),
                  plain("id", "string"),
                  plain("labels", "map<string,int>"),
                  plain("items", "array<struct<sku:string,qty:int>>")))
          .withFunctions(List.of(new UserFunction("Geo", "com.example.Geo")));

  /** Loads each function as one that gives its first argument. */
  private static final UserFunctions IDENTITY =
      (function, arguments) -> {
        if (arguments.isEmpty()) {
          throw new IllegalArgumentException(function.className() + " needs an argument");
        }
        return new UserFunctions.Call(arguments.get(0).type(), arguments.get(0).evaluator());
      };

  @Test
  void readsOnlyTheKeysThatAreNamedAndPrefersAFieldToAColumn() {
    TableExpressions compiled =
        compile(
            ORDERS.withWhere("ID <> region"),
            plain("id", "bigint"),
            plain("other", "int"),
            computed("copy", "string", "geo(id)"));

    assertThat(compiled.keyInputs())
        .containsExactly(plain("id", "string"), plain("region", "string"));
    assertThat(valueOf(compiled.where(), "a", "eu")).isEqualTo(true);
    assertThat(valueOf(compiled.columns().get("copy"), "a", "eu")).isEqualTo("a");
    assertThat(compiled.columns()).containsOnlyKeys("copy");
  }

  @Test
  void explodesAMapIntoEntriesThatFollowTheKeys() {
    TableExpressions compiled =
        compile(
            ORDERS.withExplode(new Transform.Explode("labels", "label", "pos", false)),
            computed("total", "int", "label.value + pos"));
    CompiledExpression total = Objects.requireNonNull(compiled.columns().get("total"));

    assertThat(valueOf(compiled.explode(), Map.of("a", 5L))).isEqualTo(List.of(List.of("a", 5L)));
    assertThat(valueOf(total, Map.of(), List.of("a", 5L), 2L)).isEqualTo(7L);
    assertThat(total.inputs()).containsExactlyInAnyOrder(1, 2);
  }

  @Test
  void listsEachMistakeWithItsFieldAndPosition() {
    Transform transform =
        ORDERS
            .withExplode(new Transform.Explode("item", "item", null, false))
            .withWhere("emial = 'x'\n  AND lowr(email) = item.sku")
            .withChecks(List.of(new Transform.Check("has_email", "email")));
    Column[] columns = {
      computed("a", "int", "1 +"), computed("b", "int", "1 + a"), computed("c", "int", "geo()")
    };

    assertThat(
            catchThrowableOfType(InvalidTableException.class, () -> compile(transform, columns))
                .problems())
        .map(problem -> StringUtils.substringBefore(problem.toString(), ";"))
        .containsExactlyInAnyOrder(
            "spec.transform.explode.expr: at character 1: item comes from explode, so explode itself cannot use it",
            "spec.transform.where: at line 1, character 1: emial is not a field or a column",
            "spec.transform.where: at line 2, character 7: lowr is not a function",
            "spec.transform.checks[0].expr: at character 1: a check needs true or false, but this is string",
            "spec.table.columns[0].expr: at character 4: expected a value, but found the end",
            "spec.table.columns[1].expr: at character 5: a is a computed column, which expressions cannot name",
            "spec.table.columns[2].expr: at character 1: com.example.Geo needs an argument");
  }

  @Test
  void checksPartitionColumnsAndTheEventTime() {
    var rules =
        new RecordRules(
            List.of(new DynamicColumn("kind", List.of(), "int", "items")),
            new EventTime(List.of(), null, Duration.ZERO, Duration.ZERO, "id IS NULL"),
            UnmatchedRecordPolicy.REJECT,
            ORDERS);

    assertThat(TableExpressions.check(List.of(), true, List.of(), rules, ZoneOffset.UTC, null))
        .map(Problem::path)
        .containsExactly(
            "spec.table.partitioning.dynamic[0].expr", "spec.table.partitioning.eventTime.expr");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          7.5 => int => decimal(2,1)
          items => string => array<struct<sku:string,qty:int>>
          email => array<int> => string
          DATE '2024-01-31' => timestamp => timestamp
          items => array<struct<QTY:bigint,Sku:string,more:int>> => array<struct<Sku:string,QTY:int>>
          (email, 1) => struct<address:string,n:int> => struct<address:string,n:int>
          items[0] => struct<code:string,qty:int> => struct<code:string,qty:int>
          """)
  void givesAResultTheNamesOfItsColumn(String expr, String column, String type) {
    assertThat(compile(ORDERS, computed("c", column, expr)).columns().values())
        .map(result -> result.type().toString())
        .containsExactly(type);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          true => int => CAST it
          TIMESTAMP '2024-01-31 10:00:00' => date => CAST it
          email => binary => use unbase64
          binary(email) => string => use base64
          items => array<int> => change the expression
          items[0] => struct<qty:int,code:string> => named_struct
          items[0] => struct<sku:string> => named_struct
          """)
  void refusesAResultThatCannotFitItsColumn(String expr, String column, String remedy) {
    assertThatThrownBy(() -> compile(ORDERS, computed("c", column, expr)))
        .hasMessageContainingAll("which does not fit " + column, remedy);
  }

  @Test
  void aFilterOnATimeColumnIsToldThatItIsNotNeeded() {
    RecordRules rules = rules(ORDERS.withWhere("DT = '2021-05-29'"));

    assertThat(TableExpressions.check(List.of(), false, List.of("dt"), rules, ZoneOffset.UTC, null))
        .singleElement()
        .extracting(Problem::message)
        .asString()
        .contains("DT is a time column", "leave out a filter on it");
  }

  @Test
  void judgesNeitherAFunctionWithoutItsJarNorANameBeforeTheCatalog() {
    Transform transform =
        ORDERS
            .withExplode(new Transform.Explode("geo(email)", "place", null, false))
            .withWhere("geo(emial).ok AND place['a'] > lowr(id)");
    List<Column> columns = List.of(computed("c", "array<date>", "geo(id)"));

    assertThat(
            TableExpressions.check(
                columns, true, List.of(), rules(transform), ZoneOffset.UTC, null))
        .map(problem -> StringUtils.substringBefore(problem.message(), " is not"))
        .containsExactly("at character 5: emial", "at character 32: lowr");
    assertThat(
            TableExpressions.check(
                columns, false, List.of(), rules(transform), ZoneOffset.UTC, null))
        .map(problem -> StringUtils.substringBefore(problem.message(), " is not"))
        .containsExactly("at character 32: lowr");
  }

  @Test
  void refusesConstantsThatCouldFillTheOperatorsMemory() {
    assertThatThrownBy(
            () -> compile(ORDERS, computed("c", "int", "size(split(space(900000), ' '))")))
        .hasMessageContaining("the constants take too much work");
  }

  private static TableExpressions compile(Transform transform, Column... columns) {
    return TableExpressions.compile(List.of(columns), rules(transform), ZoneOffset.UTC, IDENTITY);
  }

  private static RecordRules rules(Transform transform) {
    var region = new DynamicColumn("region", List.of("region"));
    return new RecordRules(List.of(region), null, UnmatchedRecordPolicy.REJECT, transform);
  }

  private static Column plain(String name, String type) {
    return new Column(name, type, List.of(name), null);
  }

  private static Column computed(String name, String type, String expr) {
    return new Column(name, type, List.of(), null, expr);
  }

  private static @Nullable Object valueOf(@Nullable CompiledExpression compiled, Object... inputs) {
    return Objects.requireNonNull(compiled)
        .evaluator()
        .evaluate(new ListRow(List.of(inputs), new WorkBudget()));
  }

  private record ListRow(List<Object> inputs, WorkBudget budget) implements Row {
    @Override
    public Object get(int input) {
      return inputs.get(input);
    }
  }
}
