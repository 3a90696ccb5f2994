package dev.hivespeedy.sql.type;

import static dev.hivespeedy.table.DataType.Primitive.BIGINT;
import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;
import static dev.hivespeedy.table.DataType.Primitive.FLOAT;
import static dev.hivespeedy.table.DataType.Primitive.STRING;

import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.DecimalType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.function.IntPredicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Compares terms whose types {@linkplain Types#forComparison can be compared}. */
public record Comparisons(Casts casts) {
  /** Stands for decimals of any size, in which a text meets a bigint or a decimal. */
  private static final DataType EXACT = new DecimalType(Integer.MAX_VALUE, 0);

  /** Is true if the order of the two values passes the test, and NULL if either is NULL. */
  public Term compare(Term left, Term right, IntPredicate test) {
    Comparator<@Nullable Object> order = Values.order(meeting(left, right));
    return ofPair(left, right, (a, b) -> test.test(order.compare(a, b)));
  }

  public Term equal(Term left, Term right) {
    return hasOneFormOfEachValue(meeting(left, right))
        ? ofPair(left, right, Object::equals)
        : compare(left, right, order -> order == 0);
  }

  /** Is true for two NULLs too, and is never NULL. */
  public Term nullSafeEqual(Term left, Term right) {
    return left.shared(
        a ->
            right.shared(
                b ->
                    Logic.any(
                        List.of(
                            Logic.is(equal(a, b), true),
                            Logic.all(List.of(Logic.is(a, null), Logic.is(b, null)))))));
  }

  /** Is what {@code value = item OR ...} is. A list of constants is searched as a set. */
  public Term in(Term value, List<Term> items) {
    Map<DataType, List<Term>> constants = new LinkedHashMap<>();
    List<Term> others = new ArrayList<>();
    for (Term item : items) {
      if (item.isConstant() && item.type() != BOOLEAN) {
        constants.computeIfAbsent(meeting(value, item), type -> new ArrayList<>()).add(item);
      } else {
        others.add(item);
      }
    }
    if (others.isEmpty() && constants.size() == 1) {
      return inSet(value, items);
    }
    return value.shared(
        shared -> {
          List<Term> tests = new ArrayList<>();
          constants.values().forEach(group -> tests.add(inSet(shared, group)));
          others.forEach(item -> tests.add(equal(shared, item)));
          return Logic.any(tests);
        });
  }

  /** Takes constants that all meet the value in the same type. */
  private Term inSet(Term value, List<Term> constants) {
    DataType type = meeting(value, constants.get(0));
    Set<Object> set =
        hasOneFormOfEachValue(type) ? new HashSet<>() : new TreeSet<>(Values.order(type));
    boolean hasNull = false;
    for (Term constant : constants) {
      Object item = convert(constant, value).constantValue();
      if (item == null) {
        hasNull = true;
      } else {
        set.add(item);
      }
    }
    Boolean ifAbsent = hasNull ? null : Boolean.FALSE;
    return convert(value, constants.get(0))
        .map(
            BOOLEAN,
            (sought, budget) -> {
              budget.spend(Values.weight(sought));
              return set.contains(sought) ? Boolean.TRUE : ifAbsent;
            });
  }

  private Term ofPair(Term left, Term right, BiPredicate<Object, Object> test) {
    Evaluator first = convert(left, right).evaluator();
    Evaluator second = convert(right, left).evaluator();
    // A comparison stops at the end of the shorter value, so either one bounds its work.
    boolean countsLeft = left.isConstant();
    return new Term(
        BOOLEAN,
        row -> {
          Object a = first.evaluate(row);
          Object b = a == null ? null : second.evaluate(row);
          if (a == null || b == null) {
            return null;
          }
          row.budget().spend(Values.weight(countsLeft ? a : b));
          return test.test(a, b);
        });
  }

  private static boolean hasOneFormOfEachValue(DataType type) {
    return Types.isText(type) || Types.isInteger(type) || Types.isTime(type) || type == BOOLEAN;
  }

  /**
   * A double would take two long ids for the same, so they are compared digit by digit. A constant
   * adapts to a float, which it would hardly ever equal as a double.
   */
  private static DataType meeting(Term left, Term right) {
    DataType type = Objects.requireNonNull(Types.forComparison(left.type(), right.type()));
    if (type instanceof DecimalType || needsAllDigits(left, right) || needsAllDigits(right, left)) {
      return EXACT;
    }
    return adaptsToFloat(left, right) || adaptsToFloat(right, left) ? FLOAT : type;
  }

  private static boolean needsAllDigits(Term number, Term other) {
    return (number.type() == BIGINT || number.type() instanceof DecimalType)
        && (Types.isText(other.type())
            || (other.constantValue() instanceof Double constant && Double.isFinite(constant)));
  }

  private static boolean adaptsToFloat(Term constant, Term other) {
    return constant.isConstant() && !other.isConstant() && other.type() == FLOAT;
  }

  /** Converts a term to the type in which it meets the other one. */
  private Term convert(Term term, Term other) {
    DataType type = meeting(term, other);
    if (type.equals(EXACT)) {
      return term.map(EXACT, Comparisons::exactly);
    }
    if (other.type() instanceof CharType && term.constantValue() instanceof String text) {
      return Term.constant(type, StringUtils.stripEnd(text, " "));
    }
    boolean mayBeTruth = Types.isText(term.type()) && other.type() == BOOLEAN;
    return casts.convert(mayBeTruth ? term.map(STRING, Comparisons::truthAsDigit) : term, type);
  }

  private static @Nullable Object exactly(Object value, WorkBudget budget) {
    budget.spend(Values.weight(value));
    return value instanceof String text
        ? Numbers.parseDecimal(text)
        : Numbers.decimalOf((Number) value);
  }

  private static Object truthAsDigit(Object value, WorkBudget budget) {
    String text = (String) value;
    return text.equalsIgnoreCase("true") ? "1" : text.equalsIgnoreCase("false") ? "0" : text;
  }
}
