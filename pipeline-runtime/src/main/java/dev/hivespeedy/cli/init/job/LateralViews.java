package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.cli.init.script.Select.LateralView;
import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.Binary;
import dev.hivespeedy.sql.syntax.Expression.FieldAccess;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.Expression.Literal;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.syntax.Operator;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.StructType;
import dev.hivespeedy.table.MessageText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the columns of a query's lateral views. At most one of them may make several rows. */
final class LateralViews {
  static final Set<String> FUNCTIONS =
      Set.of(
          "explode",
          "explode_outer",
          "posexplode",
          "posexplode_outer",
          "inline",
          "inline_outer",
          "json_tuple",
          "parse_url_tuple");

  private final Binder binder;
  private final RawTable raw;
  private final Findings findings;

  /** The filters of all levels so far. A view that pairs two arrays adds one. */
  private final List<Value> filters;

  private Rows.@Nullable Explode explode;

  LateralViews(Binder binder, RawTable raw, List<Value> filters, Findings findings) {
    this.binder = binder;
    this.raw = raw;
    this.filters = filters;
    this.findings = findings;
  }

  Rows.@Nullable Explode explode() {
    return explode;
  }

  /**
   * Adds a view's columns to the scope.
   *
   * @param conditions those of the WHERE that follows. One that the view has applied is removed
   */
  void add(LateralView view, Scope scope, List<Expression> conditions) {
    int line = binder.lineOf(view.function());
    List<Scope.Named> columns = columns(view, scope, conditions);
    List<String> names =
        view.columns().isEmpty()
            ? columns.stream().map(Scope.Named::name).toList()
            : view.columns();
    if (columns.isEmpty()) {
      scope.markIncomplete();
    } else if (names.size() != columns.size()) {
      findings.refuse(
          line,
          "%s gives %d columns; give each a name after AS"
              .formatted(view.function().name(), columns.size()));
      scope.markIncomplete();
    } else {
      IntStream.range(0, names.size())
          .forEach(
              i -> scope.add(view.alias(), new Scope.Named(names.get(i), columns.get(i).value())));
    }
  }

  /** Gives the columns with Hive's default names, or none if the view is refused. */
  private List<Scope.Named> columns(LateralView view, Scope scope, List<Expression> conditions) {
    FunctionCall call = view.function();
    int line = binder.lineOf(call);
    if (!FUNCTIONS.contains(call.name()) || call.arguments().isEmpty()) {
      return refuse(
          line,
          "LATERAL VIEW "
              + call.name()
              + " cannot be carried over; make an array, and explode that");
    }
    Value first = binder.bind(call.arguments().get(0), scope);
    if (call.name().endsWith("_tuple")) {
      return IntStream.range(1, call.arguments().size())
          .mapToObj(
              i ->
                  new Scope.Named("c" + (i - 1), partOfTuple(call, first, call.arguments().get(i))))
          .toList();
    }
    if (first.isBroken()) {
      findings.refuse(first.refusals());
      return List.of();
    }
    boolean isCollection = first.type() instanceof ArrayType || first.type() instanceof MapType;
    if (!isCollection || call.arguments().size() > 1) {
      return refuse(
          line,
          first.type() == null
              ? "the type that this explodes is not known; put the jar of its UDF into SPEEDY_UDF_PATH"
              : call.name() + " takes one array or map");
    }
    return explode == null ? exploded(view, first) : paired(view, first, scope, conditions);
  }

  private Value partOfTuple(FunctionCall call, Value whole, Expression name) {
    int line = binder.lineOf(name);
    Value checked = binder.bind(name, new Scope());
    if (checked.isBroken()
        || !(name instanceof Literal literal && literal.value() instanceof String key)) {
      return Value.madeOf(
          line,
          "",
          null,
          List.of(
              checked,
              Value.refused(line, call.name() + " must name its parts by constant strings")));
    }
    String template;
    if (call.name().equals("json_tuple")) {
      String path =
          key.matches("[\\w-]+")
              ? "$." + key
              : "$[\"" + key.replaceAll("[\"\\\\]", "\\\\$0") + "\"]";
      template = "get_json_object(%s, " + SqlText.string(path).replace("%", "%%") + ")";
    } else {
      String arguments =
          Stream.of(key.split(":", 2)).map(SqlText::string).collect(Collectors.joining(", "));
      template = "parse_url(%s, " + arguments.replace("%", "%%") + ")";
    }
    Value part = binder.compose(line, template, whole);
    return Value.madeOf(line, part.text(), part.type(), List.of(part, checked));
  }

  private List<Scope.Named> exploded(LateralView view, Value collection) {
    String function = view.function().name();
    boolean hasPosition = function.startsWith("pos");
    DataType type =
        collection.type() instanceof MapType map
            ? new StructType(
                List.of(
                    new DataType.Field("key", map.key()), new DataType.Field("value", map.value())))
            : ((ArrayType) Objects.requireNonNull(collection.type())).element();
    boolean isSpread = collection.type() instanceof MapType || function.startsWith("inline");
    List<String> names = view.columns();
    String itemName = isSpread || names.isEmpty() ? "item" : names.get(names.size() - 1);
    var item = new Leaf(Leaf.Kind.ITEM, raw.newName(itemName), type);
    List<Scope.Named> columns = new ArrayList<>();
    Leaf position = null;
    if (hasPosition) {
      position =
          new Leaf(
              Leaf.Kind.ITEM, raw.newName(names.isEmpty() ? "pos" : names.get(0)), Primitive.INT);
      columns.add(new Scope.Named("pos", Value.of(position)));
    }
    if (isSpread && type instanceof StructType struct) {
      for (DataType.Field field : struct.fields()) {
        Value member =
            binder.compose(collection.line(), "%s." + SqlText.name(field.name()), Value.of(item));
        columns.add(new Scope.Named(MessageText.lower(field.name()), member));
      }
    } else {
      columns.add(new Scope.Named(hasPosition ? "val" : "col", Value.of(item)));
    }
    explode = new Rows.Explode(collection, item, position, isOuter(view));
    return columns;
  }

  /** A second posexplode whose position must equal the first's only indexes its array. */
  private List<Scope.Named> paired(
      LateralView view, Value array, Scope scope, List<Expression> conditions) {
    Leaf position = Objects.requireNonNull(explode).position();
    int line = array.line();
    boolean isPaired =
        position != null
            && view.function().name().startsWith("pos")
            && array.type() instanceof ArrayType
            && view.columns().size() == 2
            && conditions.removeIf(condition -> equates(condition, view, position, scope));
    if (position == null || !isPaired) {
      return refuse(
          line,
          "a table explodes one array or map, and this is a second; explode it in a view of the table");
    }
    Value index = Value.of(position);
    filters.add(binder.compose(line, "%s < size(%s)", index, array));
    return List.of(
        new Scope.Named("pos", index),
        new Scope.Named("val", binder.compose(line, "%s[%s]", array, index)));
  }

  private boolean equates(Expression condition, LateralView view, Leaf position, Scope scope) {
    if (!(condition instanceof Binary equal) || equal.operator() != Operator.EQUAL) {
      return false;
    }
    return equal.children().stream().anyMatch(side -> isPositionOf(view, side))
        && equal.children().stream()
            .filter(side -> !isPositionOf(view, side))
            .anyMatch(side -> binder.bind(side, scope).text().equals(Value.of(position).text()));
  }

  private static boolean isPositionOf(LateralView view, Expression side) {
    Expression column =
        side instanceof FieldAccess access
                && access.target() instanceof Name table
                && table.name().equalsIgnoreCase(view.alias())
            ? access.field()
            : side;
    return column instanceof Name name && name.name().equalsIgnoreCase(view.columns().get(0));
  }

  private static boolean isOuter(LateralView view) {
    return view.isOuter() || view.function().name().endsWith("_outer");
  }

  private List<Scope.Named> refuse(int line, String reason) {
    findings.refuse(line, reason);
    return List.of();
  }
}
