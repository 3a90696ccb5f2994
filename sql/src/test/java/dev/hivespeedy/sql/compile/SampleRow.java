package dev.hivespeedy.sql.compile;

import static dev.hivespeedy.table.DataType.Primitive.INT;

import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.Input;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.table.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A row with a value of each kind. The input {@code unfit} fails, so it shows what is evaluated.
 */
final class SampleRow implements Row {
  private static final List<Value> VALUES =
      List.of(
          new Value("n", "int", 7L),
          new Value("nothing", "int", null),
          new Value("id", "bigint", 9_007_199_254_740_993L),
          new Value("x", "double", 2.5),
          new Value("price", "decimal(6,2)", new BigDecimal("19.90")),
          new Value("name", "string", "Ann"),
          new Value("flag", "boolean", true),
          new Value("day", "date", LocalDate.of(2024, 1, 31)),
          new Value("ts", "timestamp", LocalDateTime.of(2024, 3, 30, 12, 0)),
          new Value("tags", "array<string>", List.of("a", "b")),
          new Value("counts", "map<int,bigint>", Map.of(1L, 10L)),
          new Value("item", "struct<sku:string,qty:int>", List.of("k1", 2L)),
          new Value("items", "array<struct<sku:string,qty:int>>", List.of(List.of("k1", 2L))));

  static final List<Input> INPUTS =
      Stream.concat(
              VALUES.stream().map(value -> new Input(value.name(), DataType.parse(value.type()))),
              Stream.of(new Input("unfit", INT)))
          .toList();

  private final WorkBudget budget = new WorkBudget();
  private int reads;

  private record Value(String name, String type, @Nullable Object value) {}

  static CompiledExpression compile(String text) {
    return new ExpressionCompiler(ZoneId.of("Europe/Berlin")).compile(text, INPUTS);
  }

  @Override
  public @Nullable Object get(int input) {
    reads++;
    if (input == VALUES.size()) {
      throw new EvaluationException("unfit");
    }
    return VALUES.get(input).value();
  }

  @Override
  public WorkBudget budget() {
    return budget;
  }

  int reads() {
    return reads;
  }
}
