package dev.hivespeedy.sql.function;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import java.util.function.Function;

/**
 * The type of a function's result.
 *
 * @param name how the manual writes it
 */
public record Result(String name, Function<Call, DataType> type) {
  public static final Result BOOLEAN = of(Primitive.BOOLEAN);
  public static final Result INT = of(Primitive.INT);
  public static final Result BIGINT = of(Primitive.BIGINT);
  public static final Result DOUBLE = of(Primitive.DOUBLE);
  public static final Result STRING = of(Primitive.STRING);
  public static final Result BINARY = of(Primitive.BINARY);
  public static final Result TIMESTAMP = of(Primitive.TIMESTAMP);
  public static final Result DATE = of(Primitive.DATE);

  /** The type of the first argument. */
  public static final Result AS_FIRST = new Result("the same type", call -> call.type(0));

  public static Result of(DataType type) {
    return new Result(type.toString(), call -> type);
  }
}
