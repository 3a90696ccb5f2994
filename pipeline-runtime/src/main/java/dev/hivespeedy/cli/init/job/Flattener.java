package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.cli.init.job.Rows.OnePerKey;
import dev.hivespeedy.cli.init.job.Scope.Named;
import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.cli.init.script.Select;
import dev.hivespeedy.cli.init.script.Select.Item;
import dev.hivespeedy.cli.init.script.Select.LateralView;
import dev.hivespeedy.cli.init.script.Statement;
import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.FieldAccess;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.syntax.Expression.Star;
import dev.hivespeedy.sql.syntax.Expression.Window;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.MessageText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Merges the levels of a query, from the raw table outwards, into one. */
final class Flattener {
  /** Each {@code SELECT *, *} doubles the columns. */
  private static final int MOST_COLUMNS = 5000;

  private static final Set<String> FIRST_ROW =
      Set.of("%s = 1", "1 = %s", "%s == 1", "%s <= 1", "%s < 2", "%s IN (1)");

  private final Statement statement;
  private final Binder binder;
  private final RawTable raw;
  private final Findings findings;
  private final List<Value> filters = new ArrayList<>();
  private final LateralViews views;

  /** What each row_number() would mean, if a filter kept only its 1. */
  private final Map<Leaf, OnePerKey> numberings = new HashMap<>();

  private @Nullable OnePerKey onePerKey;

  Flattener(Statement statement, Binder binder, RawTable raw, Findings findings) {
    this.statement = statement;
    this.binder = binder;
    this.raw = raw;
    this.findings = findings;
    this.views = new LateralViews(binder, raw, filters, findings);
  }

  Rows flatten(Select query) {
    List<Named> columns = raw.columns();
    boolean isComplete = true;
    for (Select select : query.levels()) {
      var scope = new Scope();
      columns.forEach(column -> scope.add(select.alias(), column));
      if (!isComplete || select.hasJoin()) {
        scope.markIncomplete();
      }
      columns = level(select, scope);
      isComplete = scope.isComplete();
    }
    return new Rows(
        columns.stream().map(Named::value).toList(),
        filters,
        views.explode(),
        onePerKey,
        isComplete);
  }

  private List<Named> level(Select select, Scope scope) {
    int line = statement.lineAt(select.at());
    List<Expression> conditions = new ArrayList<>(SqlText.conditions(select.where()));
    select.views().forEach(view -> views.add(view, scope, conditions));
    conditions.forEach(condition -> filter(binder.bind(condition, scope)));
    Function<Window, Value> windows = windows(scope);
    List<Named> columns = new ArrayList<>();
    for (Item item : select.items()) {
      columns.addAll(columnsOf(item, scope, windows));
      if (columns.size() > MOST_COLUMNS) {
        throw findings.stop(line, "a SELECT may have at most 5,000 columns");
      }
    }
    if (select.qualify() != null) {
      columns.stream()
          .filter(column -> !scope.has(column.name()))
          .forEach(column -> scope.add("", column));
      SqlText.conditions(select.qualify())
          .forEach(condition -> filter(binder.bind(condition, scope, windows)));
    }
    if (select.isDistinct()) {
      List<Value> key = columns.stream().map(Named::value).toList();
      keepOne(new OnePerKey(line, key, List.of(), filters.size(), views.explode() != null));
    }
    return columns;
  }

  private List<Named> columnsOf(Item item, Scope scope, Function<Window, Value> windows) {
    Expression expression = item.expression();
    int line = binder.lineOf(expression);
    if (expression instanceof Star star) {
      List<Named> all = star.qualifier() == null ? scope.all() : scope.of(nameOf(star.qualifier()));
      if (all.isEmpty() && scope.isComplete()) {
        findings.refuse(
            line, "the name before .* must be a table's; list a struct's fields one by one");
        scope.markIncomplete();
      }
      return all.stream().map(it -> new Named(it.name(), it.value().at(line))).toList();
    }
    if (expression instanceof FunctionCall call && LateralViews.FUNCTIONS.contains(call.name())) {
      String alias = call.span().toString();
      views.add(new LateralView(call, false, alias, item.aliases()), scope, new ArrayList<>());
      return scope.of(alias);
    }
    String name = item.aliases().isEmpty() ? nameOf(expression) : item.aliases().get(0);
    return List.of(new Named(name, binder.bind(expression, scope, windows)));
  }

  private static String nameOf(Expression expression) {
    Expression last = expression instanceof FieldAccess access ? access.field() : expression;
    return last instanceof Name name ? MessageText.lower(name.name()) : "";
  }

  /** Binds the windows of a SELECT, which see the rows that its WHERE has left. */
  private Function<Window, Value> windows(Scope scope) {
    int filtersBefore = filters.size();
    boolean isAfterExplode = views.explode() != null;
    return window -> {
      if (!window.function().name().equals("row_number") || !window.isPlain()) {
        return binder.refuse(window);
      }
      List<Value> key =
          window.partitionBy().stream().map(part -> binder.bind(part, scope)).toList();
      List<Value> order =
          window.orderBy().stream()
              .filter(part -> !(part instanceof FunctionCall call && call.name().equals("rand")))
              .map(part -> binder.bind(part, scope))
              .toList();
      var number = new Leaf(Leaf.Kind.ROW_NUMBER, raw.newName("row_number"), Primitive.INT);
      numberings.put(
          number, new OnePerKey(binder.lineOf(window), key, order, filtersBefore, isAfterExplode));
      return Value.of(number);
    };
  }

  private void filter(Value condition) {
    for (Leaf leaf : condition.leaves()) {
      OnePerKey numbering = numberings.get(leaf);
      if (numbering != null && keepsFirstRow(condition, leaf)) {
        keepOne(numbering);
        return;
      }
    }
    filters.add(condition);
  }

  private static boolean keepsFirstRow(Value condition, Leaf number) {
    String text = SqlText.canonical(condition.text());
    return FIRST_ROW.stream()
        .anyMatch(form -> SqlText.canonical(form.formatted(number.name())).equals(text));
  }

  private void keepOne(OnePerKey step) {
    if (onePerKey == null) {
      onePerKey = step;
    } else if (!onePerKey.equals(step)) {
      findings.refuse(
          step.line(),
          "a table drops duplicates once, and line %d does so already; keep one of the two"
              .formatted(onePerKey.line()));
    }
  }
}
