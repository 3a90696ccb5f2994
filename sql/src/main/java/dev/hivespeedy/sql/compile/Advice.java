package dev.hivespeedy.sql.compile;

import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.Interval;
import dev.hivespeedy.sql.syntax.Expression.Lambda;
import dev.hivespeedy.sql.syntax.Expression.Star;
import dev.hivespeedy.sql.syntax.Expression.SubSelect;
import dev.hivespeedy.sql.syntax.Expression.Variable;
import dev.hivespeedy.sql.syntax.Expression.Window;
import dev.hivespeedy.table.MessageText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What to tell a user who wrote SQL that is no expression of one record. */
final class Advice {
  private static final int MOST_SUGGESTIONS = 3;

  private static final String WINDOW =
      "looks at other rows, but an expression sees one record; to keep one row for each key, use transform.deduplicate";

  /** Why well-known functions are missing. */
  private static final Map<String, String> MISSING =
      Stream.of(
              each(
                  "count sum avg min max collect_list collect_set array_agg variance var_pop var_samp stddev stddev_pop stddev_samp covar_pop covar_samp corr percentile percentile_approx approx_distinct approx_count_distinct histogram_numeric any_value max_by min_by",
                  "is an aggregate, but an expression sees one record; aggregate when you query the table"),
              each(
                  "row_number rank dense_rank percent_rank cume_dist ntile lag lead first_value last_value",
                  WINDOW),
              each(
                  "explode explode_outer posexplode posexplode_outer inline stack unnest",
                  "makes rows; give the array or the map to transform.explode"),
              each("json_tuple", "makes several columns; call get_json_object for each"),
              each("parse_url_tuple", "makes several columns; call parse_url for each"),
              each(
                  "rand random uuid shuffle monotonically_increasing_id surrogate_key",
                  "would give another value when a record is read again; derive the value from the record, as with hash or md5"),
              each(
                  "current_date current_timestamp now",
                  "would give another value when a record is read again; use a time from the record"),
              each(
                  "current_user logged_in_user current_database version",
                  "does not depend on the record; write the value as a constant"),
              each(
                  "reflect reflect2 java_method in_file",
                  "reaches outside the record; write a UDF, and declare it in transform.functions"),
              each("assert_true raise_error", "would stop a job; use transform.checks"))
          .flatMap(entries -> entries)
          .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private Advice() {}

  private static Stream<Map.Entry<String, String>> each(String names, String why) {
    return Stream.of(names.split(" ")).map(name -> Map.entry(name, why));
  }

  /** Asks whether the user meant one of the nearest candidates, if any is near. */
  static Optional<String> nearest(String typed, Collection<String> candidates) {
    Set<String> left = new HashSet<>(candidates);
    List<String> meant = new ArrayList<>();
    for (int i = 0; i < MOST_SUGGESTIONS; i++) {
      MessageText.nearest(typed, left).ifPresent(meant::add);
      meant.forEach(left::remove);
    }
    return meant.isEmpty()
        ? Optional.empty()
        : Optional.of("did you mean " + String.join(" or ", meant) + "?");
  }

  static String forUnknownFunction(String name, Collection<String> known) {
    String why = MISSING.get(name);
    if (why == null) {
      why =
          "is not a function; "
              + nearest(name, known).orElse("if it is a UDF, declare it in transform.functions");
    }
    return MessageText.oneLine(name) + " " + why;
  }

  /** Says why a kind of expression cannot be used. Gives null for the kinds that can. */
  static @Nullable String against(Expression expression) {
    if (expression instanceof Window window) {
      return MessageText.oneLine(window.function().name()) + " with OVER " + WINDOW;
    }
    if (expression instanceof SubSelect) {
      return "a sub-query reads a table, but an expression sees one record; list the values, or join when you query the table";
    }
    if (expression instanceof Lambda) {
      return "functions take no lambdas; use transform.explode, or a UDF";
    }
    if (expression instanceof Star) {
      return "* is not a value; name a field";
    }
    if (expression instanceof Variable variable) {
      return MessageText.oneLine(variable.text()) + " is a script's variable; write its value";
    }
    if (expression instanceof Interval) {
      return "an interval can only be added to a time, or be subtracted from one";
    }
    return null;
  }
}
