package dev.hivespeedy.sql.type;

import static dev.hivespeedy.table.DataType.Primitive.BIGINT;
import static dev.hivespeedy.table.DataType.Primitive.DOUBLE;
import static dev.hivespeedy.table.DataType.Primitive.FLOAT;
import static dev.hivespeedy.table.DataType.Primitive.INT;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.DecimalType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.DoubleBinaryOperator;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The operators on numbers, with Hive's result types. An integer wraps around when it overflows. A
 * decimal that overflows is NULL, and so is a division by zero.
 */
public record Arithmetic(Casts casts) {
  /** A decimal result that needs more than 38 digits keeps at least so many after its point. */
  private static final int LEAST_SCALE = 6;

  /** Computes a result from two values that are not NULL. */
  public interface Operation {
    @Nullable Object apply(Object left, Object right);
  }

  /** Whether the operators take this type. They read a text as a double. */
  public static boolean takes(DataType type) {
    return Types.isNumber(type) || Types.isText(type) || type == VOID;
  }

  /** Makes a term that is NULL if either operand is. */
  public static Term combine(DataType type, Term left, Term right, Operation operation) {
    Evaluator first = left.evaluator();
    Evaluator second = right.evaluator();
    return new Term(
        type,
        row -> {
          Object a = first.evaluate(row);
          Object b = a == null ? null : second.evaluate(row);
          return a == null || b == null ? null : operation.apply(a, b);
        });
  }

  public Term add(Term left, Term right) {
    return compute(left, right, Long::sum, Double::sum, BigDecimal::add, Arithmetic::sumType);
  }

  public Term subtract(Term left, Term right) {
    return compute(
        left, right, (a, b) -> a - b, (a, b) -> a - b, BigDecimal::subtract, Arithmetic::sumType);
  }

  public Term multiply(Term left, Term right) {
    return compute(
        left,
        right,
        (a, b) -> a * b,
        (a, b) -> a * b,
        BigDecimal::multiply,
        (a, b) -> bounded(a.precision() + b.precision() + 1, a.scale() + b.scale()));
  }

  public Term remainder(Term left, Term right) {
    return compute(
        left,
        nonZero(right),
        (a, b) -> a % b,
        (a, b) -> a % b,
        BigDecimal::remainder,
        (a, withoutZero) -> {
          DecimalType b = asDecimal(right);
          int scale = Math.max(a.scale(), b.scale());
          return bounded(Math.min(wholeDigits(a), wholeDigits(b)) + scale, scale);
        });
  }

  /** The remainder that has the divisor's sign. */
  public Term modulus(Term left, Term right) {
    boolean isFloat = meeting(left, right) == FLOAT;
    return compute(
        left,
        nonZero(right),
        Math::floorMod,
        (a, b) -> (isFloat ? (float) (a % b + b) : a % b + b) % b,
        (a, b) -> a.remainder(b).add(b).remainder(b),
        (a, b) -> {
          int scale = Math.max(a.scale(), b.scale());
          int precision = Math.max(wholeDigits(a), wholeDigits(b)) + scale;
          return new DecimalType(Math.min(precision, DecimalType.MAX_PRECISION), scale);
        });
  }

  /** Gives a decimal if the operands meet in one, and a double otherwise. */
  public Term divide(Term left, Term right) {
    if (!(meeting(left, right) instanceof DecimalType)) {
      return combine(
          DOUBLE,
          casts.convert(left, DOUBLE),
          nonZero(casts.convert(right, DOUBLE)),
          (a, b) -> (Double) a / (Double) b);
    }
    DecimalType x = asDecimal(left);
    DecimalType y = asDecimal(right);
    int scale = Math.max(LEAST_SCALE, x.scale() + y.precision() + 1);
    DecimalType type = bounded(wholeDigits(x) + y.scale() + scale, scale);
    return inDecimals(
        type, left, nonZero(right), (a, b) -> a.divide(b, type.scale(), RoundingMode.HALF_UP));
  }

  /** DIV, which drops the fraction of the quotient. */
  public Term divideWhole(Term left, Term right) {
    DataType type = meeting(left, right);
    if (Types.isInteger(type)) {
      return combine(BIGINT, left, nonZero(right), (a, b) -> (Long) a / (Long) b);
    }
    if (type instanceof DecimalType) {
      DecimalType whole = new DecimalType(DecimalType.MAX_PRECISION, 0);
      return casts.convert(
          inDecimals(whole, left, nonZero(right), BigDecimal::divideToIntegralValue), BIGINT);
    }
    return casts.convert(divide(left, right), BIGINT);
  }

  /** Applies a bitwise operator to two integers. */
  public static Term bitwise(Term left, Term right, LongBinaryOperator operator) {
    DataType common = Objects.requireNonNull(Types.common(left.type(), right.type()));
    return combine(
        common == VOID ? INT : common,
        left,
        right,
        (a, b) -> operator.applyAsLong((Long) a, (Long) b));
  }

  private Term asNumber(Term term) {
    return casts.convert(term, asNumber(term.type()));
  }

  public Term negative(Term term) {
    DataType type = asNumber(term.type());
    return asNumber(term).map(type, (value, budget) -> negated(value, type));
  }

  private static Object negated(Object value, DataType type) {
    if (value instanceof Long integer) {
      return Numbers.wrap(-integer, type);
    }
    if (value instanceof Float single) {
      return -single;
    }
    return value instanceof BigDecimal decimal ? decimal.negate() : (Object) (-(Double) value);
  }

  private Term compute(
      Term left,
      Term right,
      LongBinaryOperator ofIntegers,
      DoubleBinaryOperator ofDoubles,
      BinaryOperator<BigDecimal> ofDecimals,
      BinaryOperator<DecimalType> decimalType) {
    DataType type = meeting(left, right);
    if (type instanceof DecimalType) {
      DecimalType result = decimalType.apply(asDecimal(left), asDecimal(right));
      return inDecimals(result, left, right, ofDecimals);
    }
    Operation operation;
    if (type == DOUBLE) {
      operation = (a, b) -> ofDoubles.applyAsDouble((Double) a, (Double) b);
    } else if (type == FLOAT) {
      // A double has enough digits for the rounded result to be that of float arithmetic.
      operation = (a, b) -> (float) ofDoubles.applyAsDouble((Float) a, (Float) b);
    } else {
      operation = (a, b) -> Numbers.wrap(ofIntegers.applyAsLong((Long) a, (Long) b), type);
    }
    return combine(type, casts.convert(left, type), casts.convert(right, type), operation);
  }

  private Term inDecimals(
      DecimalType type, Term left, Term right, BinaryOperator<BigDecimal> operator) {
    return combine(
        type,
        casts.convert(left, asDecimal(left)),
        casts.convert(right, asDecimal(right)),
        (a, b) -> Numbers.fit(operator.apply((BigDecimal) a, (BigDecimal) b), type));
  }

  /** Turns a divisor of zero into NULL. */
  private Term nonZero(Term divisor) {
    Term number = asNumber(divisor);
    return number.map(
        number.type(), (value, budget) -> ((Number) value).doubleValue() == 0 ? null : value);
  }

  /** An integer that is a constant counts with its own digits, and not with those of its type. */
  private static DecimalType asDecimal(Term term) {
    return term.constantValue() instanceof Long constant
        ? new DecimalType(BigDecimal.valueOf(constant).precision(), 0)
        : Types.asDecimal(term.type());
  }

  private static DataType meeting(Term left, Term right) {
    DataType a = asNumber(left.type());
    DataType b = asNumber(right.type());
    DataType common = Objects.requireNonNull(Types.common(a, b));
    return common instanceof DecimalType && (a == VOID || b == VOID) ? DOUBLE : common;
  }

  private static DataType asNumber(DataType type) {
    return Types.isText(type) ? DOUBLE : type;
  }

  private static DecimalType sumType(DecimalType a, DecimalType b) {
    int scale = Math.max(a.scale(), b.scale());
    return bounded(Math.max(wholeDigits(a), wholeDigits(b)) + scale + 1, scale);
  }

  private static int wholeDigits(DecimalType type) {
    return type.precision() - type.scale();
  }

  /** Gives up digits after the point to make room for those before it. */
  private static DecimalType bounded(int precision, int scale) {
    int excess = precision - DecimalType.MAX_PRECISION;
    return excess <= 0
        ? new DecimalType(precision, scale)
        : new DecimalType(
            DecimalType.MAX_PRECISION, Math.max(scale - excess, Math.min(scale, LEAST_SCALE)));
  }
}
