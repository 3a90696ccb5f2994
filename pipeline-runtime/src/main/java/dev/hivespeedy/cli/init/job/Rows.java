package dev.hivespeedy.cli.init.job;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A job's query as one level: explode, filter, select, and at some point among the filters keep one
 * row for each key.
 *
 * @param filters the conditions of all WHERE clauses, the innermost first
 * @param isComplete false if a refused join or lateral view hides some columns
 */
record Rows(
    List<Value> columns,
    List<Value> filters,
    @Nullable Explode explode,
    @Nullable OnePerKey onePerKey,
    boolean isComplete) {

  /** A LATERAL VIEW that makes several rows of a record. */
  record Explode(Value collection, Leaf item, @Nullable Leaf position, boolean isOuter) {
    Explode with(Map<Leaf, String> constants) {
      return new Explode(collection.with(constants), item, position, isOuter);
    }
  }

  /**
   * A DISTINCT, or a row_number() of which only 1 is kept.
   *
   * @param order what chooses among the rows of a key
   * @param filtersBefore how many of the filters apply before it
   * @param isAfterExplode whether it sees the rows that explode makes
   */
  record OnePerKey(
      int line, List<Value> key, List<Value> order, int filtersBefore, boolean isAfterExplode) {}
}
