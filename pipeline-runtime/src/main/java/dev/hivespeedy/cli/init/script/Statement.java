package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Span;
import java.util.LinkedHashSet;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A statement whose variables have been replaced. It knows where each of its parts came from.
 *
 * @param lines the script's line number from each offset of the text on
 * @param replacements by the offsets at which they begin
 */
public record Statement(
    String text,
    NavigableMap<Integer, Integer> lines,
    NavigableMap<Integer, Replacement> replacements) {

  /**
   * The value that took a variable's place.
   *
   * @param variables that variable, and those from which a SET made its value
   */
  public record Replacement(int end, Set<Variable> variables) {}

  public int line() {
    return lineAt(0);
  }

  public int lineAt(int offset) {
    return Objects.requireNonNull(lines.floorEntry(offset)).getValue();
  }

  /** The variables that gave any of this stretch of the text. */
  public Set<Variable> variablesIn(Span span) {
    int first = Objects.requireNonNullElse(replacements.floorKey(span.start()), 0);
    return replacements.subMap(first, span.end()).values().stream()
        .filter(replacement -> replacement.end() > span.start())
        .flatMap(replacement -> replacement.variables().stream())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Places a mistake. If it stands at a variable without a value, that is its cause. */
  Refusal refusal(SqlException mistake) {
    String reason =
        variablesIn(new Span(mistake.offset(), mistake.offset() + 1)).stream()
            .filter(
                it ->
                    it.origin() == Variable.Origin.MISSING
                        || it.origin() == Variable.Origin.EXAMPLE)
            .map(Variable::askForValue)
            .findFirst()
            .orElse(
                mistake.getMessage()
                    + (text.startsWith("\"", mistake.offset())
                        ? "; in Hive's SQL, a name is quoted with backticks"
                        : ""));
    return new Refusal(lineAt(mistake.offset()), reason);
  }
}
