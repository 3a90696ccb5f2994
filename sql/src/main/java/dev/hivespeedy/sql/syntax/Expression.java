package dev.hivespeedy.sql.syntax;

import dev.hivespeedy.table.DataType;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An expression as it was written. LIKE, RLIKE, {@code ||}, EXTRACT and the keyword forms of
 * SUBSTRING, TRIM and FLOOR are calls of functions. A negated form, such as NOT IN or IS NOT NULL,
 * is a NOT around the plain one.
 */
public sealed interface Expression {
  /** Where it stands in the text, without brackets that enclose the whole of it. */
  Span span();

  /** Its direct parts, in the order in which a call would take them. */
  default List<Expression> children() {
    return List.of();
  }

  /** A number, a string, TRUE, FALSE or NULL, with the Java value of its type. */
  record Literal(Span span, DataType type, @Nullable Object value) implements Expression {}

  /** DATE '...' or TIMESTAMP '...'. */
  record TimeLiteral(Span span, DataType type, String text) implements Expression {}

  /** A name, without its backticks. */
  record Name(Span span, String name) implements Expression {}

  /** A struct's field. In a query it may also be a table's column, as in {@code t.id}. */
  record FieldAccess(Span span, Expression target, Name field) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(target);
    }
  }

  /** An array's item or a map's value. */
  record Index(Span span, Expression target, Expression index) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(target, index);
    }
  }

  /** The operators that take one value. */
  enum UnaryOperator {
    PLUS,
    MINUS,
    BIT_NOT,
    NOT,
    IS_NULL,
    IS_TRUE,
    IS_FALSE
  }

  /** An operator with one operand. */
  record Unary(Span span, UnaryOperator operator, Expression operand) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }
  }

  /** An operator with two operands. */
  record Binary(Span span, Operator operator, Expression left, Expression right)
      implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(left, right);
    }
  }

  /** A chain of ANDs, or a chain of ORs. */
  record Logical(Span span, boolean isAnd, List<Expression> children) implements Expression {}

  /** {@code value BETWEEN low AND high}. */
  record Between(Span span, Expression value, Expression low, Expression high)
      implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(value, low, high);
    }
  }

  /** {@code value IN (items)}. */
  record In(Span span, Expression value, List<Expression> items) implements Expression {
    @Override
    public List<Expression> children() {
      return Stream.concat(Stream.of(value), items.stream()).toList();
    }
  }

  /** {@code value LIKE ALL (patterns)}, or LIKE ANY. */
  record LikeEach(Span span, Expression value, boolean isAll, List<Expression> patterns)
      implements Expression {
    @Override
    public List<Expression> children() {
      return Stream.concat(Stream.of(value), patterns.stream()).toList();
    }
  }

  /** {@code WHEN when THEN then}. */
  record Arm(Expression when, Expression then) {}

  /** A CASE. If it has a subject, each arm has a value for it, and otherwise a condition. */
  record Case(
      Span span, @Nullable Expression subject, List<Arm> arms, @Nullable Expression otherwise)
      implements Expression {
    @Override
    public List<Expression> children() {
      Stream<Expression> parts = arms.stream().flatMap(arm -> Stream.of(arm.when(), arm.then()));
      return Stream.concat(
              Stream.concat(Stream.ofNullable(subject), parts), Stream.ofNullable(otherwise))
          .toList();
    }
  }

  /** CAST, TRY_CAST, or a type's name as a function. */
  record Cast(Span span, Expression operand, DataType type) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(operand);
    }
  }

  /** Several values in brackets, which make a struct. */
  record Tuple(Span span, List<Expression> children) implements Expression {}

  /** So many units of time. YEAR TO MONTH comes as months, and DAY TO SECOND as seconds. */
  record Interval(Span span, Expression amount, ChronoUnit unit) implements Expression {
    @Override
    public List<Expression> children() {
      return List.of(amount);
    }
  }

  /**
   * A call of a function.
   *
   * @param name in lower case. It may begin with a database, as in {@code util.clean}
   * @param distinct whether DISTINCT precedes the arguments
   */
  record FunctionCall(Span span, String name, List<Expression> arguments, boolean distinct)
      implements Expression {
    @Override
    public List<Expression> children() {
      return arguments;
    }
  }

  /**
   * A call with OVER.
   *
   * @param isPlain whether the window is no more than its PARTITION BY and its ORDER BY. It is not
   *     if it has a frame, or the name of a window
   */
  record Window(
      Span span,
      FunctionCall function,
      List<Expression> partitionBy,
      List<Expression> orderBy,
      boolean isPlain)
      implements Expression {
    @Override
    public List<Expression> children() {
      return Stream.of(List.<Expression>of(function), partitionBy, orderBy)
          .flatMap(List::stream)
          .toList();
    }
  }

  /** {@code *}, or {@code t.*}. */
  record Star(Span span, @Nullable Expression qualifier) implements Expression {}

  /** A SELECT in brackets, also after IN or EXISTS. Its text is not parsed. */
  record SubSelect(Span span) implements Expression {}

  /** {@code x -> body}, as Spark and Trino have it. */
  record Lambda(Span span) implements Expression {}

  /** A script's variable that was not replaced. */
  record Variable(Span span, String text) implements Expression {}
}
