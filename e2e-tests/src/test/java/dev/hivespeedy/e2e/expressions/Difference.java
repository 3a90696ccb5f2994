package dev.hivespeedy.e2e.expressions;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.table.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One way in which we differ from Hive.
 *
 * @param ours our value. For a difference in the type, the type's name; for a refusal, its reason
 * @param hive Hive's value, which is an Exception if Hive fails; or else the name of Hive's type
 * @param types the types of the operands
 * @param operands their values in the row. There are none unless the values differ
 */
record Difference(
    Trial trial,
    Kind kind,
    @Nullable Object ours,
    @Nullable Object hive,
    List<DataType> types,
    List<@Nullable Object> operands) {

  enum Kind {
    /** We refuse an expression that Hive takes. */
    REFUSAL,
    TYPE,
    VALUE
  }

  /** Finds the differences in an expression that Hive takes. */
  static List<Difference> between(Trial trial, Answer ours, Answer hive) {
    List<Integer> rows =
        IntStream.range(0, ours.values().size())
            .filter(row -> !agree(ours.values().get(row), hive.values().get(row)))
            .boxed()
            .toList();
    boolean sameType = ours.typeName().equalsIgnoreCase(hive.typeName());
    if (sameType && rows.isEmpty()) {
      return List.of();
    }
    List<Answer> operands = trial.operands();
    List<DataType> types = operands.stream().map(Answer::type).toList();
    List<Difference> found = new ArrayList<>();
    if (!sameType) {
      Kind kind = ours.isRefusal() ? Kind.REFUSAL : Kind.TYPE;
      found.add(new Difference(trial, kind, ours.typeName(), hive.typeName(), types, List.of()));
    }
    for (int row : rows) {
      List<@Nullable Object> values = new ArrayList<>();
      operands.forEach(each -> values.add(each.isRefusal() ? null : each.values().get(row)));
      found.add(
          new Difference(
              trial, Kind.VALUE, ours.values().get(row), hive.values().get(row), types, values));
    }
    return found;
  }

  /** Where a value fails Hive's whole query, the manual promises NULL or a reject. */
  private static boolean agree(@Nullable Object ours, @Nullable Object hive) {
    return hive instanceof Exception
        ? ours == null || ours instanceof EvaluationException
        : Answer.show(ours).equals(Answer.show(hive));
  }

  boolean inValue() {
    return kind == Kind.VALUE;
  }

  boolean inType() {
    return kind == Kind.TYPE;
  }

  boolean isRefusal() {
    return kind == Kind.REFUSAL;
  }

  boolean hiveFails() {
    return hive instanceof Exception;
  }

  /** The value of an operand, or null if there is no such operand. */
  @Nullable Object operand(int index) {
    return index < operands.size() ? operands.get(index) : null;
  }

  /** Whether an operand is a text in which the regular expression finds a match. */
  boolean textHas(int index, String regex) {
    return operand(index) instanceof String text && Pattern.compile(regex).matcher(text).find();
  }

  boolean hasType(Predicate<DataType> test) {
    return types.stream().anyMatch(test);
  }

  @Override
  public String toString() {
    return "%s %s%n    ours %s, Hive's %s"
        .formatted(
            trial.sql(),
            inValue() ? "with " + brief(operands) : "of " + types,
            brief(ours),
            brief(hive));
  }

  private static String brief(@Nullable Object value) {
    return StringUtils.abbreviate(Answer.show(value), 200);
  }
}
