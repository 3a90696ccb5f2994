package dev.hivespeedy.sql.function;

import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Compares the items of the arrays of one call, and counts the work. Its sets are trees, since a
 * record could choose items whose hashes collide.
 */
final class Items {
  private static final int STEPS_PER_MAP_ENTRY = 10;

  private final Call call;
  private final DataType type;
  private final Comparator<@Nullable Object> order;

  Items(Call call, DataType type) {
    this.call = call;
    this.type = type;
    Comparator<@Nullable Object> plain = Values.order(type);
    boolean hasMaps = type.withDescendants().anyMatch(MapType.class::isInstance);
    // A comparison of maps sorts the entries of both, however early they differ.
    order =
        !hasMaps
            ? plain
            : (a, b) -> {
              call.budget().spend(STEPS_PER_MAP_ENTRY * (Values.weight(a) + Values.weight(b)));
              return plain.compare(a, b);
            };
  }

  /** The type of the items of a call's argument, which is an array. */
  static DataType typeAt(Call call, int index) {
    return ((ArrayType) call.type(index)).element();
  }

  /** The items of the first argument, in the type that also holds values of another type. */
  static Items holding(Call call, DataType other) {
    return meeting(call, other, Types.common(typeAt(call, 0), other));
  }

  /** The items of the first argument, in the type in which {@code =} compares them with another. */
  static Items comparing(Call call, DataType other) {
    return meeting(call, other, Types.forComparison(typeAt(call, 0), other));
  }

  private static Items meeting(Call call, DataType other, @Nullable DataType type) {
    if (type == null) {
      throw new ArgumentException(
          1,
          call.name() + " cannot mix " + typeAt(call, 0) + " and " + other + "; CAST one of them");
    }
    return new Items(call, type);
  }

  DataType type() {
    return type;
  }

  ArrayType arrayType() {
    return new ArrayType(type);
  }

  Comparator<@Nullable Object> order() {
    return order;
  }

  boolean areEqual(@Nullable Object a, @Nullable Object b) {
    return order.compare(a, b) == 0;
  }

  /** Gives the position of the first equal item, counted from 1, or else 0. */
  int position(List<?> items, Object value) {
    for (int i = 0; i < items.size(); i++) {
      if (areEqual(items.get(i), value)) {
        return i + 1;
      }
    }
    return 0;
  }

  List<?> without(List<?> items, Object value) {
    return items.stream().filter(item -> !areEqual(item, value)).toList();
  }

  List<?> sorted(List<?> items, Comparator<@Nullable Object> by) {
    spendOnSorting(items, items.size());
    List<@Nullable Object> sorted = new ArrayList<>(items);
    sorted.sort(by);
    return sorted;
  }

  /** Keeps the first of equal items. */
  List<?> distinct(List<?> items) {
    spendOnSorting(items, items.size());
    Set<@Nullable Object> seen = new TreeSet<>(order);
    return items.stream().filter(seen::add).toList();
  }

  /** The distinct items that are among the others, or those that are not. */
  List<?> among(List<?> items, List<?> others, boolean wanted) {
    spendOnSorting(others, others.size());
    spendOnSorting(items, others.size());
    Set<@Nullable Object> set = new TreeSet<>(order);
    set.addAll(others);
    return distinct(items.stream().filter(item -> set.contains(item) == wanted).toList());
  }

  private void spendOnSorting(List<?> items, int among) {
    int comparisonsPerItem = Integer.SIZE - Integer.numberOfLeadingZeros(among);
    call.budget().spend(Values.weight(items) * comparisonsPerItem);
  }
}
