package dev.hivespeedy.sql.compile;

import static dev.hivespeedy.table.DataType.Primitive.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.ExpressionParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionCompilerTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          N + 1 => int => 8
          1 + 2 * 3 - 4 => int => 3
          2147483647 + n => int => -2147483642
          127Y + 1Y => tinyint => -128
          n * id => bigint => 63050394783186951
          n / 2 => double => 3.5
          n / 0 => double => null
          n % 0 => int => null
          -n % 4 => int => -3
          n DIV 0 => bigint => null
          n + '1.5' => double => 8.5
          n + NULL => int => null
          price % 0 => decimal(3,2) => null
          n + nothing => int => null
          price * 3 => decimal(8,2) => 59.70
          price + 0.005 => decimal(8,3) => 19.905
          price / 3 => decimal(10,6) => 6.633333
          price * x => double => 49.75
          n & 3 | 8 ^ 1 => int => 11
          ~n => int => -8
          name || '-' || n => string => Ann-7
          n = '7.0' => boolean => true
          id = '9007199254740992' => boolean => false
          id = '9007199254740993' => boolean => true
          price = 19.9 => boolean => true
          day < '2024-02-01' => boolean => true
          flag = 1 => boolean => true
          flag = 'TRUE' => boolean => true
          'true' IN (0, true) => boolean => true
          cast(n / 70 AS float) = 0.1D => boolean => true
          id = 9007199254740992D => boolean => false
          cast(name AS char(5)) = 'Ann ' => boolean => true
          n = nothing => boolean => null
          nothing <=> NULL => boolean => true
          n IS DISTINCT FROM nothing => boolean => true
          nothing <=> name => boolean => false
          flag AND nothing > 0 => boolean => null
          NOT flag AND nothing > 0 => boolean => false
          nothing > 0 OR flag => boolean => true
          flag OR unfit > 0 => boolean => true
          nothing > 0 IS NOT TRUE => boolean => true
          n BETWEEN 7 AND 8 => boolean => true
          n NOT BETWEEN nothing AND 3 => boolean => true
          n IN (1, 7) => boolean => true
          n IN (1, NULL) => boolean => null
          n NOT IN (1.5, '2', x) => boolean => true
          (n, name) IN ((1, 'x'), (7, 'Ann')) => boolean => true
          CASE n WHEN 1 THEN 'one' WHEN 7 THEN 'seven' END => string => seven
          CASE nothing WHEN NULL THEN 1 ELSE 2 END => int => 2
          CASE WHEN flag THEN 1 ELSE unfit + id END => bigint => 1
          CASE WHEN NOT flag THEN price END => decimal(6,2) => null
          if(flag, n, price) => decimal(12,2) => 7.00
          coalesce(nothing, n, unfit) => int => 7
          ifnull(nothing, 0) => int => 0
          nvl2(nothing, 'a', 'b') => string => b
          nullif(n, 7) => int => null
          nullif(name, '') => string => Ann
          greatest(n, x, 3) => double => 7.0
          least(n, nothing) => int => null
          cast(' 12 ' AS int) => int => 12
          try_cast(name AS int) => int => null
          cast(x AS int) => int => 2
          cast(price AS string) => string => 19.90
          cast('2024-07-01T10:00:00Z' AS timestamp) => timestamp => 2024-07-01T12:00
          cast(ts AS bigint) => bigint => 1711796400
          day + INTERVAL 1 MONTH => date => 2024-02-29
          INTERVAL '1' DAY + ts => timestamp => 2024-03-31T12:00
          ts - INTERVAL '0 01:00:00.5' DAY TO SECOND => timestamp => 2024-03-30T10:59:59.500
          ts + INTERVAL (id) YEAR => timestamp => null
          day + 1 => date => 2024-02-01
          name LIKE ANY ('x%', 'A__') => boolean => true
          name LIKE ALL ('x%', 'A__') => boolean => false
          name NOT RLIKE '^A' => boolean => false
          tags[1] => string => b
          tags[n] => string => null
          tags[-1] => string => null
          counts[1L] => bigint => 10
          item.QTY => int => 2
          items[0].sku => string => k1
          items.qty => array<int> => [2]
          """)
  void givesTheTypeAndTheValue(String text, String type, String value) {
    CompiledExpression compiled = SampleRow.compile(text);

    assertThat(compiled.type()).hasToString(type);
    assertThat(String.valueOf(compiled.evaluator().evaluate(new SampleRow()))).isEqualTo(value);
  }

  /** Each case has a {@code §} where its mistake is shown. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          1 + §nmae => nmae is not a field or a column; did you mean name?
          §itms => did you mean items or item
          name = §Bernadette => put a text in quotes
          §lowr(name) => lowr is not a function; did you mean lower
          §geo_country(name) => declare it in transform.functions
          item.§skuu => the struct has no field skuu; did you mean sku?
          item.§quantity => it has sku, qty
          counts.§a => write ['a']
          §item['sku'] => write a dot
          tags[§'a'] => an array's index is an integer
          counts[§1.5] => the map's keys are int
          1 + §count(*) => count is an aggregate
          §row_number() OVER (PARTITION BY n) => use transform.deduplicate
          n IN §(SELECT 1) => a sub-query reads a table
          §rand() => would give another value
          §current_timestamp => use a time from the record
          §explode(tags) => transform.explode
          §${hivevar:day} => is a script's variable
          flag AND §n => AND needs true or false, but this is int
          CASE WHEN §name THEN 1 END => WHEN needs true or false
          CASE WHEN flag THEN 1 ELSE §tags END => CASE cannot mix int and array<string>
          coalesce(n, §tags) => coalesce cannot mix
          n = §tags => int cannot be compared with array<string>
          §ts - day => use an INTERVAL, date_add
          §x & 1 => & takes integers
          n + length(§repeat('ab', 9000000)) => 16 Mi
          §INTERVAL 1 DAY => can only be added to a time
          ts + INTERVAL §'1.5' DAY => needs a whole number
          cast(§tags AS string) => use to_json
          cast(§id AS timestamp) => use timestamp_millis or timestamp_seconds
          §DATE '2023-02-30' => this is no date
          lower(§tags) => lower does not take array<string> as argument 1
          §if(flag, 1) => if does not take 2 arguments
          n > 1 §adn flag => expected an operator or the end
          """)
  void namesTheMistakeAndItsPlace(String marked, String message) {
    SqlException mistake =
        catchThrowableOfType(SqlException.class, () -> SampleRow.compile(marked.replace("§", "")));

    assertThat(mistake).hasMessageContaining(message);
    assertThat(mistake.offset()).isEqualTo(marked.indexOf('§'));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "n BETWEEN 1 AND 9",
        "n IN (1, '2', 3.5)",
        "CASE n WHEN 1 THEN 1 WHEN 2 THEN 2 END",
        "nullif(n, 1)",
        "n <=> 7"
      })
  void evaluatesAnOperandOnce(String text) {
    var row = new SampleRow();
    SampleRow.compile(text).evaluator().evaluate(row);

    assertThat(row.reads()).isOne();
  }

  @Test
  void countsAComparisonOfLongTextsAsWork() {
    var row = new SampleRow();
    SampleRow.compile("name IN (name || 'x', repeat('y', 1000)) OR repeat('z', 5000) > name")
        .evaluator()
        .evaluate(row);

    assertThat(row.budget().spent()).isBetween(5000L, 5100L);
  }

  @Test
  void refusesAHugeNameAndADeepType() {
    assertThatThrownBy(() -> SampleRow.compile("İ".repeat(900_000)))
        .hasMessageContaining("at most 1,000 characters");
    assertThatThrownBy(
            () ->
                SampleRow.compile(
                    "cast(n AS " + "array<".repeat(999) + "int" + ">".repeat(999) + ")"))
        .hasMessageStartingWith("the type is nested deeper");
  }

  @Test
  void compilesARegularExpressionThatIsTooDeepForAUsualStack() {
    String pattern = "(".repeat(9000) + "nn" + ")".repeat(9000);

    assertThat(SampleRow.compile("name RLIKE '" + pattern + "'").type()).hasToString("boolean");
  }

  @Test
  void computesConstantsBeforeAnyRow() {
    var row = new SampleRow();

    assertThat(SampleRow.compile("length(lower('A' || 'b')) + 1").evaluator().evaluate(row))
        .isEqualTo(3L);
    assertThat(row.budget().spent()).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"(_)", "_ + 1", "- _", "coalesce(_, 1)", "CASE _ WHEN 1 THEN 1 END"})
  void nestsUpToTheLimitAndRefusesMore(String level) {
    String before = level.substring(0, level.indexOf('_'));
    String after = level.substring(level.indexOf('_') + 1);
    int most = ExpressionParser.MAX_DEPTH - 1;

    CompiledExpression deepest = SampleRow.compile(before.repeat(most) + "n" + after.repeat(most));
    deepest.evaluator().evaluate(new SampleRow());
    assertThat(deepest.type()).isEqualTo(INT);
    assertThatThrownBy(() -> SampleRow.compile(before.repeat(20_000) + "n" + after.repeat(20_000)))
        .isInstanceOf(SqlException.class)
        .hasMessageContaining("at most 200 levels");
  }
}
