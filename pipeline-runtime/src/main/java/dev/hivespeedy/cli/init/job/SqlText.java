package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.Case;
import dev.hivespeedy.sql.syntax.Expression.Cast;
import dev.hivespeedy.sql.syntax.Expression.FieldAccess;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.Expression.Index;
import dev.hivespeedy.sql.syntax.Expression.Literal;
import dev.hivespeedy.sql.syntax.Expression.Logical;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.syntax.ExpressionParser;
import dev.hivespeedy.sql.syntax.Lexer;
import dev.hivespeedy.sql.syntax.Span;
import dev.hivespeedy.sql.syntax.Token;
import dev.hivespeedy.sql.syntax.Tokens;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the text of expressions. It keeps the user's own spelling wherever it can. */
final class SqlText {
  private static final String PLAIN_NAME = "[A-Za-z_]\\w*";

  /**
   * An expression on one line.
   *
   * @param origins for the offset of each of its tokens, the offset in the text that it came from
   */
  record Rewritten(String text, NavigableMap<Integer, Integer> origins) {}

  private SqlText() {}

  static String name(String name) {
    return name.matches(PLAIN_NAME)
            && !ExpressionParser.isReserved(name)
            && !name.equalsIgnoreCase("interval")
        ? name
        : "`" + name.replace("`", "``") + "`";
  }

  static String string(String value) {
    return "'" + value.replace("\\", "\\\\").replace("'", "\\'") + "'";
  }

  /** Puts an expression in brackets, unless no operator beside it could take it apart. */
  static String operand(String text) {
    Expression syntax = ExpressionParser.parse(text);
    // LIKE and || are calls too, but they begin with their first argument or its bracket.
    boolean isCall =
        syntax instanceof FunctionCall call
            && !text.startsWith("(")
            && (call.arguments().isEmpty() || call.arguments().get(0).span().start() > 0);
    boolean isWhole =
        isCall
            || Stream.of(
                    Name.class,
                    Literal.class,
                    FieldAccess.class,
                    Index.class,
                    Cast.class,
                    Case.class)
                .anyMatch(kind -> kind.isInstance(syntax));
    return isWhole ? text : "(" + text + ")";
  }

  static String allOf(List<String> conditions) {
    return conditions.stream()
        .map(
            text ->
                conditions.size() > 1
                        && ExpressionParser.parse(text) instanceof Logical chain
                        && !chain.isAnd()
                    ? "(" + text + ")"
                    : text)
        .collect(Collectors.joining(" AND "));
  }

  /** Takes a chain of ANDs apart. */
  static List<Expression> conditions(@Nullable Expression filter) {
    return filter instanceof Logical chain && chain.isAnd()
        ? chain.children().stream().flatMap(part -> conditions(part).stream()).toList()
        : Stream.ofNullable(filter).toList();
  }

  static List<Name> names(Expression expression) {
    return expression instanceof Name name
        ? List.of(name)
        : expression.children().stream().flatMap(child -> names(child).stream()).toList();
  }

  /** A spelling that two expressions share if they differ only in blanks and letter case. */
  static String canonical(String text) {
    return Lexer.tokens(text).stream()
        .map(token -> token.kind() == Token.Kind.STRING ? string(token.text()) : token.lowerCase())
        .collect(Collectors.joining(" "));
  }

  /** Copies a stretch of a text, with other expressions in place of some of its parts. */
  static Rewritten rewrite(String source, Span whole, Map<Span, String> replacements) {
    String text = whole.in(source);
    Map<Integer, Span> replaced = new HashMap<>();
    replacements.keySet().forEach(span -> replaced.put(span.start() - whole.start(), span));
    var result = new StringBuilder();
    NavigableMap<Integer, Integer> origins = new TreeMap<>();
    Tokens tokens = Tokens.of(text);
    boolean isAtItem = true;
    for (int end = 0; !tokens.atEnd(); ) {
      Token token = tokens.next();
      result.append(token.span().start() > end ? " " : "");
      origins.put(result.length(), whole.start() + token.span().start());
      Span span = replaced.get(token.span().start());
      end = span == null ? token.span().end() : span.end() - whole.start();
      while (tokens.peek().span().start() < end) {
        tokens.next();
      }
      if (span == null) {
        result.append(token.span().in(text));
      } else {
        String replacement = Objects.requireNonNull(replacements.get(span));
        boolean standsAlone = isAtItem && (tokens.atEnd() || tokens.at(",") || tokens.at(")"));
        result.append(standsAlone ? replacement : operand(replacement));
      }
      isAtItem = span == null && (token.is("(") || token.is(","));
    }
    return new Rewritten(result.toString(), origins);
  }
}
