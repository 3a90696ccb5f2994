package dev.hivespeedy.sql.function;

import static java.util.Objects.requireNonNull;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.type.Numbers;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** The body of width_bucket. It is exact unless an argument is a float or a double. */
final class WidthBucket implements Call.Body {
  private final DataType type;

  WidthBucket(Call call) {
    type = call.commonType(call.arguments().subList(0, 3));
  }

  @Override
  public @Nullable Object apply(@Nullable Object[] values) {
    Number value = (Number) requireNonNull(values[0]);
    Number start = (Number) requireNonNull(values[1]);
    Number end = (Number) requireNonNull(values[2]);
    long buckets = (Long) requireNonNull(values[3]);
    if (buckets < 1 || buckets >= Integer.MAX_VALUE) {
      throw new EvaluationException("width_bucket takes from 1 to 2,147,483,646 buckets");
    }
    if (Types.isFloating(type)) {
      return approximate(narrow(value), narrow(start), narrow(end), buckets);
    }
    return exact(decimal(value), decimal(start), decimal(end), buckets);
  }

  private static long exact(BigDecimal value, BigDecimal start, BigDecimal end, long buckets) {
    int direction = end.compareTo(start);
    checkRange(direction == 0);
    if (value.compareTo(start) == -direction) {
      return 0;
    }
    if (end.compareTo(value) != direction) {
      return buckets + 1;
    }
    BigDecimal scaled = value.subtract(start).multiply(BigDecimal.valueOf(buckets));
    return scaled.divide(end.subtract(start), 0, RoundingMode.FLOOR).longValue() + 1;
  }

  private @Nullable Long approximate(double value, double start, double end, long buckets) {
    checkRange(start == end);
    if (start < end ? value < start : value > start) {
      return 0L;
    }
    if (start < end ? value >= end : value <= end) {
      return buckets + 1;
    }
    double place = narrow(narrow(buckets * narrow(value - start)) / narrow(end - start));
    return Double.isFinite(place) ? (long) narrow(place + 1) : null;
  }

  private static void checkRange(boolean isEmpty) {
    if (isEmpty) {
      throw new EvaluationException("the start and the end of width_bucket are equal");
    }
  }

  /** Keeps only a float's precision, if that is the arguments' common type. */
  private double narrow(Number number) {
    return type == Primitive.FLOAT ? number.floatValue() : number.doubleValue();
  }

  private static BigDecimal decimal(Number number) {
    return requireNonNull(Numbers.decimalOf(number));
  }
}
