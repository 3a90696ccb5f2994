package dev.hivespeedy.sql.type;

import static dev.hivespeedy.table.DataType.Primitive.BIGINT;
import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;

import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.table.DataType;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares terms whose types {@linkplain Types#forComparison can be compared}. */
public record Comparisons(Casts casts) {
  /** Stands for decimals of any size, in which a text meets a bigint or a decimal. */
  private static final DataType EXACT = new DecimalType(Integer.MAX_VALUE, 0);

  /** Is true if the order of the two values passes the test, and NULL if either is NULL. */
  public Term compare(Term left, Term right, IntPredicate test) {
    DataType type = meeting(left, right);
    Comparator<@Nullable Object> order = Values.order(type);
    return ofPair(left, right, type, (a, b) -> test.test(order.compare(a, b)));
  }

  public Term equal(Term left, Term right) {
    DataType type = meeting(left, right);
    return hasOneFormOfEachValue(type)
        ? ofPair(left, right, type, Object::equals)
        : compare(left, right, order -> order == 0);
  }

  /** Is true for two NULLs too, and is never NULL. */
  public Term nullSafeEqual(Term left, Term right) {
    DataType type = meeting(left, right);
    Comparator<@Nullable Object> order = Values.order(type);
    return left.shared(
        a ->
            right.shared(
                b -> {
                  Evaluator first = convert(a, type).evaluator();
                  Evaluator second = convert(b, type).evaluator();
                  return new Term(
                      BOOLEAN,
                      row -> {
                        if (a.evaluator().evaluate(row) == null) {
                          return b.evaluator().evaluate(row) == null;
                        }
                        Object value = first.evaluate(row);
                        row.budget().spend(Values.weight(value));
                        return value != null && order.compare(value, second.evaluate(row)) == 0;
                      });
                }));
  }

  /** Is what {@code value = item OR ...} is. A list of constants is searched as a set. */
  public Term in(Term value, List<Term> items) {
    Map<DataType, List<Term>> constants = new LinkedHashMap<>();
    List<Term> others = new ArrayList<>();
    for (Term item : items) {
      if (item.isConstant()) {
        constants.computeIfAbsent(meeting(value, item), type -> new ArrayList<>()).add(item);
      } else {
        others.add(item);
      }
    }
    if (others.isEmpty() && constants.size() == 1) {
      return inSet(value, constants.keySet().iterator().next(), items);
    }
    return value.shared(
        shared -> {
          List<Term> tests = new ArrayList<>();
          constants.forEach((type, group) -> tests.add(inSet(shared, type, group)));
          others.forEach(item -> tests.add(equal(shared, item)));
          return Logic.any(tests);
        });
  }

  private Term inSet(Term value, DataType type, List<Term> constants) {
    Set<Object> set =
        hasOneFormOfEachValue(type) ? new HashSet<>() : new TreeSet<>(Values.order(type));
    boolean hasNull = false;
    for (Term constant : constants) {
      Object item = convert(constant, type).constantValue();
      if (item == null) {
        hasNull = true;
      } else {
        set.add(item);
      }
    }
    Boolean ifAbsent = hasNull ? null : Boolean.FALSE;
    return convert(value, type)
        .map(
            BOOLEAN,
            (sought, budget) -> {
              budget.spend(Values.weight(sought));
              return set.contains(sought) ? Boolean.TRUE : ifAbsent;
            });
  }

  private Term ofPair(Term left, Term right, DataType type, BiPredicate<Object, Object> test) {
    Evaluator first = convert(left, type).evaluator();
    Evaluator second = convert(right, type).evaluator();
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

  /** A double would take two long ids for the same, so they are compared digit by digit. */
  private static DataType meeting(Term left, Term right) {
    DataType a = left.type();
    DataType b = right.type();
    DataType type = Objects.requireNonNull(Types.forComparison(a, b));
    boolean hasManyDigits = Stream.of(a, b).anyMatch(t -> t == BIGINT || t instanceof DecimalType);
    return type instanceof DecimalType || (hasManyDigits && (Types.isText(a) || Types.isText(b)))
        ? EXACT
        : type;
  }

  private Term convert(Term term, DataType type) {
    if (!type.equals(EXACT)) {
      return casts.convert(term, type);
    }
    return term.map(
        EXACT,
        (value, budget) -> {
          budget.spend(Values.weight(value));
          return value instanceof String text
              ? Numbers.parseDecimal(text)
              : Numbers.decimalOf((Number) value);
        });
  }
}
