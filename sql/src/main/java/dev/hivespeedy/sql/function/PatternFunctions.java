package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.integer;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Result.BOOLEAN;

import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.pattern.LikePattern;
import dev.hivespeedy.sql.pattern.Regex;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.Primitive;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that take a pattern of LIKE or a regular expression. */
final class PatternFunctions {
  private static final String PAIR_DELIMITER = ",";
  private static final String KEY_DELIMITER = ":";
  private static final String WHOLE_EMOJI =
      "An empty match never cuts an emoji in two, as it does in Hive.";

  static final List<BuiltIn> ALL =
      List.of(
          named("like")
              .does(
                  "Tests a whole text. In the pattern, `%` is any text and `_` is any character,"
                      + " unless a backslash stands before it.")
              .takes(
                  text("text"),
                  text("pattern").prepared(LikePattern::new),
                  BOOLEAN,
                  (call, text, pattern) -> pattern.matches(text, call.budget())),
          named("rlike", "regexp")
              .does("Tests whether a regular expression matches anywhere. An empty one never does.")
              .takes(
                  text("text"),
                  regex("pattern"),
                  BOOLEAN,
                  (call, text, regex) -> !regex.isEmpty() && regex.isFoundIn(text, call.budget())),
          named("regexp_extract")
              .does(
                  "Gives a group of the first match, by default group 1. It gives `''` if nothing"
                      + " matches, and NULL if the group took no part.")
              .differs("A group number that is NULL gives NULL. Hive gives `''` or fails.")
              .differs(
                  "A constant group that a constant pattern lacks is a mistake. Hive fails at a match.")
              .binds(
                  List.of(text("text"), regex("pattern"), integer("group").orElse(1L)),
                  "string",
                  PatternFunctions::extract),
          named("regexp_replace")
              .does("Replaces each match. In the replacement, `$1` is group 1.")
              .differs(WHOLE_EMOJI)
              .binds(
                  List.of(text("text"), regex("pattern"), text("replacement")),
                  "string",
                  PatternFunctions::replace),
          named("split")
              .does("Cuts a text at each match of a regular expression.")
              .differs(WHOLE_EMOJI)
              .takes(
                  text("text"),
                  regex("pattern"),
                  Result.of(new ArrayType(Primitive.STRING)),
                  PatternFunctions::split),
          named("str_to_map")
              .does(
                  "Cuts a text into pairs, by default at `,`, and each pair into key and value, by"
                      + " default at `:`. Both are regular expressions. NULL gives an empty map.")
              .differs(WHOLE_EMOJI)
              .takes(
                  text("text").nullable(),
                  regex("pairs").orElse(PAIR_DELIMITER).nullable(),
                  regex("keys").orElse(KEY_DELIMITER).nullable(),
                  Result.of(new MapType(Primitive.STRING, Primitive.STRING)),
                  PatternFunctions::toMap));

  private PatternFunctions() {}

  private static Parameter<Regex> regex(String name) {
    return text(name).prepared(Regex::new).costly();
  }

  private static Term extract(Call call) {
    Term term =
        call.computing(
            Primitive.STRING,
            values ->
                ((Regex) values[1]).extract((String) values[0], (Long) values[2], call.budget()));
    if (call.arguments().get(1).constantValue() instanceof String pattern
        && call.arguments().get(2).constantValue() instanceof Long group
        && !new Regex(pattern).hasGroup(group)) {
      throw new ArgumentException(
          1,
          "the pattern of regexp_extract has no group " + group + "; group 0 is the whole match");
    }
    return term;
  }

  private static Term replace(Call call) {
    Term term =
        call.computing(
            Primitive.STRING,
            values ->
                ((Regex) values[1])
                    .replace(
                        (String) values[0], (String) values[2], call.budget(), call::checkLength));
    if (call.arguments().get(1).constantValue() instanceof String pattern
        && call.arguments().get(2).constantValue() instanceof String replacement
        && !new Regex(pattern).takesReplacement(replacement)) {
      throw new ArgumentException(
          2,
          "the replacement of regexp_replace names a group that the pattern lacks, or ends in a"
              + " backslash; write '\\\\$' for a dollar sign and '\\\\\\\\' for a backslash");
    }
    return term;
  }

  private static List<String> split(Call call, String text, Regex regex) {
    return call.counted(regex.split(text, WorkBudget.MAX_ITEMS + 1, call.budget()));
  }

  private static Map<String, @Nullable String> toMap(
      Call call, @Nullable String text, @Nullable Regex betweenPairs, @Nullable Regex afterKey) {
    Map<String, @Nullable String> map = new LinkedHashMap<>();
    if (text == null) {
      return map;
    }
    List<String> pairs =
        split(call, text, betweenPairs == null ? new Regex(PAIR_DELIMITER) : betweenPairs);
    int end = pairs.size();
    while (!text.isEmpty() && end > 0 && pairs.get(end - 1).isEmpty()) {
      end--;
    }
    Regex delimiter = afterKey == null ? new Regex(KEY_DELIMITER) : afterKey;
    for (String pair : pairs.subList(0, end)) {
      List<String> parts = delimiter.split(pair, 2, call.budget());
      map.put(parts.get(0), parts.size() > 1 ? parts.get(1) : null);
    }
    return map;
  }
}
