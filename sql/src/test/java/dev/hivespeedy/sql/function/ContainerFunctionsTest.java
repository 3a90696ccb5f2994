package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.Evaluations.assertMistake;
import static dev.hivespeedy.sql.function.Evaluations.assertResult;
import static dev.hivespeedy.sql.function.Evaluations.compile;
import static dev.hivespeedy.sql.function.Evaluations.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.WorkBudget;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ContainerFunctionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          array(1, 2L, NULL) => array<bigint> => [1, 2, null]
          coalesce(NULL, array(), array(struct(1))) => array<struct<col1:int>> => []
          map('a', 1, 'b', 2.5, 'a', 3, x, 4) => map<string,decimal(11,1)> => {a=3.0, b=2.5}
          struct(1, x) => struct<col1:int,col2:string> => [1, null]
          named_struct('userId', 1, 'b', x) => struct<userId:int,b:string> => [1, null]
          array(size(array(1, 2)), size(map(1, 2)), size(NULL), cardinality(array(1)), cardinality(NULL)) => array<int> => [2, 1, -1, 1, null]
          map_keys(map('b', 1, 'a', 2)) => array<string> => [b, a]
          map_values(map('b', 1, 'a', NULL)) => array<int> => [1, null]
          array(element_at(array(5, 6), 1), element_at(array(5, 6), -1), element_at(array(5, 6), 3)) => array<int> => [5, 6, null]
          element_at(map(1, 'a'), 1L) => string => a
          element_at(map(1.5, 'a'), 1.5) => string => a
          array_contains(array(1L, 2L), 2) => boolean => true
          array_contains(array('a', NULL), x) => boolean => false
          array_position(array(NULL, 'a'), 'a') => int => 2
          array(array_min(array(2, NULL, 1)), array_max(array(2, NULL, 1))) => array<int> => [1, 2]
          sort_array(array('b', NULL, 'a')) => array<string> => [null, a, b]
          sort_array(array(1, NULL, 2), false) => array<int> => [2, 1, null]
          sort_array_by(array(struct(1, 'a'), struct(2, 'a'), struct(0, 'b')), 'COL2', 'col1', 'desc') => array<struct<col1:int,col2:string>> => [[0, b], [2, a], [1, a]]
          array_distinct(array(2, NULL, 1, 2, NULL)) => array<int> => [2, null, 1]
          array_compact(array(1, NULL)) => array<int> => [1]
          array_remove(array(1, NULL, 2, 1), 1) => array<int> => [null, 2]
          array_append(array(), 1) => array<int> => [1]
          array_slice(array(1, 2, 3), 1, 2) => array<int> => [2, 3]
          array_slice(array(1, 2, 3), 1, 9223372036854775807) => array<int> => []
          array_union(array(2, 1, 2), array(3L, 1L)) => array<bigint> => [2, 1, 3]
          array_intersect(array(2, 1, 2, NULL), array(NULL, 2)) => array<int> => [2, null]
          array_except(array(2, 1, 1), array(2)) => array<int> => [1]
          array_join(array(1, NULL, 2), '-') => string => 1-2
          array_join(array(true, NULL), '-', '?') => string => true-?
          """)
  void givesTheTypeAndTheValue(String text, String type, String value) {
    assertResult(text, type, value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      quoteCharacter = '"',
      textBlock =
          """
          array(1, true) => array cannot mix int and boolean
          map('a') => needs a value after each key
          map(array(1), 1) => a map's key cannot be an array
          named_struct(x, 1) => must be a constant text
          named_struct('a', 1, 'A', 2) => has the name A twice
          array_contains(array(1), array(1)) => cannot mix int and array<int>
          sort_array_by(array(struct(1)), 'a') => they have col1
          element_at(array(1), 0) => counts from 1
          array_join(array(array(1)), '') => as argument 1
          """)
  void namesAMistakeWhenItCompiles(String text, String message) {
    assertMistake(text, message);
  }

  @Test
  void refusesResultsThatAreTooLarge() {
    List<String> items = Collections.nCopies(WorkBudget.MAX_ITEMS, "a");
    assertThatThrownBy(() -> evaluate("array_append(x, 'b')", "array<string>", items))
        .hasMessageContaining("more than 1,000,000 items");
    String join = "array_join(x, '" + "-".repeat(1000) + "')";
    assertThatThrownBy(() -> evaluate(join, "array<string>", items))
        .hasMessageContaining("more than 16 Mi characters");
  }

  @Test
  void countsTheComparisonsOfASort() {
    List<Long> items = LongStream.range(0, 1024).boxed().toList();
    for (String text : List.of("sort_array(x)", "array_distinct(x)", "array_except(x, x)")) {
      Row row = new Evaluations.OneValue(items, new WorkBudget());
      compile(text, "array<bigint>").evaluator().evaluate(row);
      assertThat(row.budget().spent()).as(text).isBetween(10L * 1024, 50L * 1024);
    }
  }
}
