package dev.hivespeedy.commit;

import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.ExpressionParser;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.RecordRules;
import dev.hivespeedy.table.Transform;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which fields and plain columns a build's expressions read. It only parses them, since the
 * watcher need not have the jars of users' functions.
 */
record ExpressionKeys(List<Column> columns, RecordRules rules) {
  /** Those on which it depends whether a record is filtered. */
  List<Column> ofFilter() {
    Transform transform = rules.transform();
    return namedIn(
        Stream.concat(
            Stream.ofNullable(transform.explode()).map(Transform.Explode::expr),
            Stream.ofNullable(transform.where())));
  }

  /** Those that a partition column is computed from, or the column itself if it is plain. */
  List<Column> of(DynamicColumn column) {
    String expr = column.expr();
    return expr == null ? List.of(asColumn(column)) : namedIn(Stream.of(expr));
  }

  private List<Column> namedIn(Stream<String> expressions) {
    Set<String> names =
        expressions
            .map(ExpressionParser::parse)
            .flatMap(ExpressionKeys::names)
            .collect(Collectors.toSet());
    return Stream.of(
            rules.transform().fields().stream(),
            columns.stream(),
            rules.dynamic().stream().map(ExpressionKeys::asColumn))
        .flatMap(some -> some)
        .filter(
            input -> !input.from().isEmpty() && names.remove(input.name().toLowerCase(Locale.ROOT)))
        .toList();
  }

  private static Stream<String> names(Expression expression) {
    return expression instanceof Expression.Name name
        ? Stream.of(name.name().toLowerCase(Locale.ROOT))
        : expression.children().stream().flatMap(ExpressionKeys::names);
  }

  private static Column asColumn(DynamicColumn column) {
    return new Column(column.name(), column.type(), column.from(), null);
  }
}
