package dev.hivespeedy.e2e.expressions;

import static dev.hivespeedy.table.DataType.Primitive.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.Input;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.compile.ExpressionCompiler;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The rows on which both sides evaluate each expression, and our side's answers. */
final class SampleTable {
  static final ZoneId ZONE = ZoneId.of("Europe/Berlin");
  static final int ROWS = 24;

  /** A column, with a constant expression for each row. */
  record SampleColumn(String name, DataType type, List<String> cells) {}

  static final List<SampleColumn> COLUMNS =
      Samples.read("columns.txt").entrySet().stream()
          .map(section -> column(section.getKey(), section.getValue()))
          .toList();

  private static final List<Input> INPUTS =
      COLUMNS.stream().map(column -> new Input(column.name(), column.type())).toList();
  private static final ExpressionCompiler COMPILER = new ExpressionCompiler(ZONE);
  private static final List<List<@Nullable Object>> VALUES =
      IntStream.range(0, ROWS).mapToObj(SampleTable::row).toList();

  private SampleTable() {}

  /** Repeats the values and NULL, in an order that differs from column to column. */
  private static SampleColumn column(String heading, List<String> values) {
    String name = StringUtils.substringBefore(heading, " ");
    DataType type = DataType.parse(StringUtils.substringAfter(heading, " "));
    assertThat(values).as(heading).hasSizeLessThan(ROWS);
    List<String> cells = new ArrayList<>(List.of("NULL"));
    for (int i = 0; cells.size() < ROWS; i++) {
      String value = values.get(i % values.size());
      boolean isTyped = Types.isContainer(type) || type == STRING;
      cells.add(isTyped ? value : "cast(" + value + " AS " + type + ")");
    }
    Collections.shuffle(cells, new Random(name.hashCode()));
    return new SampleColumn(name, type, List.copyOf(cells));
  }

  private static List<@Nullable Object> row(int index) {
    List<@Nullable Object> values = new ArrayList<>();
    for (SampleColumn column : COLUMNS) {
      String cell = "cast(" + column.cells().get(index) + " AS " + column.type() + ")";
      values.add(COMPILER.compile(cell, List.of()).evaluator().evaluate(rowOf(List.of())));
    }
    return values;
  }

  private static Row rowOf(List<@Nullable Object> values) {
    record ListRow(List<@Nullable Object> values, WorkBudget budget) implements Row {
      @Override
      public @Nullable Object get(int input) {
        return values.get(input);
      }
    }
    return new ListRow(values, new WorkBudget());
  }

  static Answer answer(String sql) {
    CompiledExpression compiled;
    try {
      compiled = COMPILER.compile(sql, INPUTS);
    } catch (SqlException mistake) {
      return Answer.refusal(mistake);
    } catch (RuntimeException e) {
      throw new AssertionError("Compiling " + sql + " failed", e);
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (List<@Nullable Object> row : VALUES) {
      try {
        values.add(compiled.evaluator().evaluate(rowOf(row)));
      } catch (RuntimeException failure) {
        values.add(failure);
      }
    }
    return new Answer(compiled.type().toString(), compiled.type(), values);
  }

  /** Writes the answers to the expressions in one file to another, a line for each. */
  public static void main(String[] files) throws IOException {
    Files.write(
        Path.of(files[1]),
        Files.readAllLines(Path.of(files[0])).stream().map(sql -> answer(sql).line()).toList());
  }
}
