package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.cli.init.script.Statement;
import dev.hivespeedy.cli.init.script.Variable;
import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.FieldAccess;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.Expression.Index;
import dev.hivespeedy.sql.syntax.Expression.Literal;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.syntax.Expression.Window;
import dev.hivespeedy.sql.syntax.Span;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.MessageText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes values of a statement's expressions, by writing out each column that they name. */
final class Binder {
  /** What a resource allows for one expression. */
  private static final int MOST_CHARACTERS = 100_000;

  /** Each level of sub-selects can multiply the text, so all of it together is limited too. */
  private static final int MOST_CHARACTERS_IN_ALL = 3_000_000;

  private static final Map<String, DataType> CLOCKS =
      Map.of(
          "current_date", Primitive.DATE,
          "current_timestamp", Primitive.TIMESTAMP,
          "now", Primitive.TIMESTAMP,
          "unix_timestamp", Primitive.BIGINT);

  private final Statement statement;
  private final RawTable raw;
  private final Checker checker;
  private final Findings findings;
  private long characters;

  Binder(Statement statement, RawTable raw, Checker checker, Findings findings) {
    this.statement = statement;
    this.raw = raw;
    this.checker = checker;
    this.findings = findings;
  }

  int lineOf(Expression expression) {
    return statement.lineAt(expression.span().start());
  }

  /** Binds an expression in a place that allows no OVER. */
  Value bind(Expression expression, Scope scope) {
    return bind(expression, scope, this::refuse);
  }

  Value refuse(Window window) {
    return Value.refused(
        lineOf(window),
        window.function().name()
            + " with OVER looks at other rows, and only row_number() = 1 can be carried over; compute it in a view of the table");
  }

  Value bind(Expression expression, Scope scope, Function<Window, Value> windows) {
    Map<Span, Value> parts = new LinkedHashMap<>();
    findParts(expression, scope, windows, parts);
    int line = lineOf(expression);
    List<Value> sources = new ArrayList<>(parts.values());
    sources.add(variablesOf(expression));
    if (sources.stream().anyMatch(Value::isBroken)) {
      return Value.madeOf(line, "", null, sources);
    }
    Value whole = parts.get(expression.span());
    if (whole != null) {
      return Value.madeOf(line, whole.text(), whole.type(), sources).copying(whole.copy());
    }
    long length = (long) expression.span().end() - expression.span().start();
    length += parts.values().stream().mapToLong(part -> part.text().length()).sum();
    if (!fits(line, length)) {
      return tooLong(line);
    }
    Map<Span, String> texts = new HashMap<>();
    parts.forEach((span, part) -> texts.put(span, part.text()));
    SqlText.Rewritten rewritten = SqlText.rewrite(statement.text(), expression.span(), texts);
    return checker.typed(
        Value.madeOf(line, rewritten.text(), null, sources),
        offset ->
            statement.lineAt(
                Objects.requireNonNull(rewritten.origins().floorEntry(offset)).getValue()));
  }

  /** Fills a template such as {@code size(%s)} with values. */
  Value compose(int line, String template, Value... parts) {
    if (Stream.of(parts).anyMatch(Value::isBroken)) {
      return Value.madeOf(line, "", null, List.of(parts));
    }
    String text =
        template.formatted(Stream.of(parts).map(part -> SqlText.operand(part.text())).toArray());
    return fits(line, text.length())
        ? checker.typed(Value.madeOf(line, text, null, List.of(parts)))
        : tooLong(line);
  }

  private boolean fits(int line, long length) {
    characters += length > MOST_CHARACTERS ? 0 : length;
    if (characters > MOST_CHARACTERS_IN_ALL) {
      throw findings.stop(
          line,
          "with their sub-selects written out, the expressions have over 3,000,000 characters in all; move a long one into a UDF");
    }
    return length <= MOST_CHARACTERS;
  }

  private static Value tooLong(int line) {
    return Value.refused(
        line,
        "with its sub-selects written out, this expression has over 100,000 characters; move a part that it repeats into a UDF");
  }

  /** Gives a part that only carries the variables of the expression's own text. */
  private Value variablesOf(Expression expression) {
    int line = lineOf(expression);
    Map<Variable, Integer> variables = new LinkedHashMap<>();
    for (Variable variable : statement.variablesIn(expression.span())) {
      if (variable.origin() == Variable.Origin.MISSING) {
        return Value.refused(line, variable.askForValue());
      }
      variables.put(variable, line);
    }
    return new Value(line, "NULL", null, null, Set.of(), variables, Set.of());
  }

  private void findParts(
      Expression expression, Scope scope, Function<Window, Value> windows, Map<Span, Value> parts) {
    Value part =
        expression instanceof Window window ? windows.apply(window) : reference(expression, scope);
    if (part != null) {
      parts.put(expression.span(), part);
    } else if (expression instanceof Index index && index.index() instanceof Literal) {
      // A map's key in double quotes is a text, even if a column has that name.
      findParts(index.target(), scope, windows, parts);
    } else {
      expression.children().forEach(child -> findParts(child, scope, windows, parts));
    }
  }

  /** Gives the column, the member of a raw column or the clock that an expression is, or null. */
  private @Nullable Value reference(Expression expression, Scope scope) {
    int line = lineOf(expression);
    if (expression instanceof Name name) {
      return scope.get(MessageText.lower(name.name()), line);
    }
    if (isColumnInDoubleQuotes(expression, scope)) {
      return Value.refused(
          line,
          "%s is a text in Hive, and a column in Athena; put a text in single quotes, and a column in backticks"
              .formatted(expression.span().in(statement.text())));
    }
    if (expression instanceof FunctionCall call && call.arguments().isEmpty()) {
      DataType type = CLOCKS.get(call.name());
      return type == null ? null : Value.of(new Leaf(Leaf.Kind.CLOCK, call.name() + "()", type));
    }
    if (!(expression instanceof FieldAccess access)) {
      return null;
    }
    if (access.target() instanceof Name table) {
      String qualified = MessageText.lower(table.name() + "." + access.field().name());
      String first = MessageText.lower(table.name());
      if (scope.has(qualified) || (!scope.has(first) && !scope.of(first).isEmpty())) {
        return scope.get(qualified, line);
      }
    }
    Value struct = reference(access.target(), scope);
    return struct == null ? null : raw.member(struct, access.field().name());
  }

  private boolean isColumnInDoubleQuotes(Expression expression, Scope scope) {
    return expression instanceof Literal literal
        && literal.value() instanceof String text
        && !text.isEmpty()
        && statement.text().charAt(expression.span().start()) == '"'
        && scope.has(MessageText.lower(text));
  }
}
