package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.cli.init.script.Refusal;
import dev.hivespeedy.cli.init.script.Variable;
import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.syntax.ExpressionParser;
import dev.hivespeedy.sql.syntax.Span;
import dev.hivespeedy.table.DataType;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An expression of the job, written over {@link Leaf leaves}. Its refusals count only if the
 * resource needs it, so a sub-select may have columns that could not be carried over.
 *
 * @param text empty if the expression could not be made
 * @param type null if it is not known
 * @param copy the value of the record that this is, if it computes nothing
 * @param variables the variables in its text, each with a line on which it stands
 */
record Value(
    int line,
    String text,
    @Nullable DataType type,
    @Nullable Leaf copy,
    Set<Leaf> leaves,
    Map<Variable, Integer> variables,
    Set<Refusal> refusals) {

  static Value of(Leaf leaf) {
    Leaf copy = leaf.kind() == Leaf.Kind.RECORD && !leaf.path().isEmpty() ? leaf : null;
    return new Value(
        1, SqlText.name(leaf.name()), leaf.type(), copy, Set.of(leaf), Map.of(), Set.of());
  }

  static Value constant(int line, String text, DataType type) {
    return new Value(line, text, type, null, Set.of(), Map.of(), Set.of());
  }

  /** Stands for a value that is unknown because of something that has been refused already. */
  static Value unknown(int line) {
    return new Value(line, "", null, null, Set.of(), Map.of(), Set.of());
  }

  static Value refused(int line, String reason) {
    return new Value(line, "", null, null, Set.of(), Map.of(), Set.of(new Refusal(line, reason)));
  }

  /** Makes a value that depends on all that its parts depend on. It is broken if one of them is. */
  static Value madeOf(int line, String text, @Nullable DataType type, Collection<Value> parts) {
    Set<Leaf> leaves = new LinkedHashSet<>();
    Map<Variable, Integer> variables = new LinkedHashMap<>();
    Set<Refusal> refusals = new LinkedHashSet<>();
    for (Value part : parts) {
      leaves.addAll(part.leaves);
      variables.putAll(part.variables);
      refusals.addAll(part.refusals);
    }
    boolean isBroken = parts.stream().anyMatch(Value::isBroken);
    return new Value(
        line, isBroken ? "" : text, isBroken ? null : type, null, leaves, variables, refusals);
  }

  boolean isBroken() {
    return text.isEmpty();
  }

  Value at(int otherLine) {
    return new Value(otherLine, text, type, copy, leaves, variables, refusals);
  }

  Value typed(@Nullable DataType known) {
    return new Value(line, text, known, copy, leaves, variables, refusals);
  }

  Value copying(@Nullable Leaf original) {
    return new Value(line, text, type, original, leaves, variables, refusals);
  }

  Value castTo(DataType target) {
    return madeOf(line, "CAST(" + text + " AS " + target + ")", target, List.of(this));
  }

  boolean uses(Leaf.Kind kind) {
    return leaves.stream().anyMatch(leaf -> leaf.kind() == kind);
  }

  /** Whether all rows of a run of the job have the same value. */
  boolean isConstant() {
    return !isBroken() && leaves.stream().allMatch(leaf -> leaf.kind() == Leaf.Kind.CLOCK);
  }

  Expression syntax() {
    return ExpressionParser.parse(text);
  }

  /** The leaf that a part of {@link #syntax} names, if it is a name. */
  Optional<Leaf> leafAt(Expression part) {
    return part instanceof Name name
        ? leaves.stream().filter(leaf -> leaf.name().equals(name.name())).findFirst()
        : Optional.empty();
  }

  /** A part of {@link #syntax} as a value of its own. It keeps all variables of the whole. */
  Value part(Expression part) {
    Set<Leaf> used = new LinkedHashSet<>();
    SqlText.names(part).forEach(name -> leafAt(name).ifPresent(used::add));
    return new Value(line, part.span().in(text), null, null, used, variables, refusals);
  }

  /** Writes constants in place of some leaves. */
  Value with(Map<Leaf, String> constants) {
    if (isBroken() || leaves.stream().noneMatch(constants::containsKey)) {
      return this;
    }
    Map<Span, String> replacements = new HashMap<>();
    SqlText.names(syntax())
        .forEach(
            name ->
                leafAt(name)
                    .map(constants::get)
                    .ifPresent(it -> replacements.put(name.span(), it)));
    Set<Leaf> left = new LinkedHashSet<>(leaves);
    left.removeAll(constants.keySet());
    String rewritten = SqlText.rewrite(text, new Span(0, text.length()), replacements).text();
    return new Value(line, rewritten, type, null, left, variables, refusals);
  }
}
