package dev.hivespeedy.sql.syntax;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Expression.Cast;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.Expression.Literal;
import dev.hivespeedy.sql.syntax.Expression.Window;
import dev.hivespeedy.sql.syntax.Token.Kind;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses calls of functions, with the forms that have keywords in their brackets. */
final class CallParser {
  static final Set<String> WITHOUT_BRACKETS =
      Set.of("current_date", "current_timestamp", "current_user");

  private static final Set<String> TYPE_FUNCTIONS =
      Set.of(
          "boolean",
          "tinyint",
          "smallint",
          "int",
          "bigint",
          "float",
          "double",
          "decimal",
          "string",
          "binary",
          "timestamp",
          "date");

  /** The fields of EXTRACT whose functions have other names. */
  private static final Map<String, String> EXTRACTORS =
      Map.of("week", "weekofyear", "dow", "dayofweek");

  private static final List<String> TIME_FIELDS =
      List.of("year", "quarter", "month", "week", "day", "hour", "minute", "second");
  private static final Map<String, String> TRIMS =
      Map.of("leading", "ltrim", "trailing", "rtrim", "both", "trim");

  private final Tokens tokens;
  private final ExpressionParser parser;

  CallParser(Tokens tokens, ExpressionParser parser) {
    this.tokens = tokens;
    this.parser = parser;
  }

  /** Parses the call that begins with the name that comes next. Gives null if it begins none. */
  @Nullable Expression parse() {
    Token first = tokens.peek();
    Span start = first.span();
    String name = first.lowerCase();
    if (tokens.peek(1).is(".") && tokens.peek(2).isName() && tokens.peek(3).is("(")) {
      name = tokens.next().lowerCase() + tokens.next().text() + tokens.peek().lowerCase();
    } else if (tokens.accept("array", "[")) {
      List<Expression> items = tokens.at("]") ? List.of() : parser.list();
      tokens.expect("]");
      return new FunctionCall(tokens.since(start), name, items, false);
    } else if (!tokens.peek(1).is("(")) {
      boolean isCall = WITHOUT_BRACKETS.contains(name) && tokens.accept(name);
      return isCall ? new FunctionCall(start, name, List.of(), false) : null;
    }
    tokens.next();
    tokens.expect("(");
    return switch (name) {
      case "cast", "try_cast" -> cast(start);
      case "extract" -> extract(start);
      case "trim" -> trim(start);
      default -> plain(start, name);
    };
  }

  private Expression plain(Span start, String name) {
    boolean distinct = tokens.accept("distinct");
    List<Expression> arguments = new ArrayList<>(tokens.at(")") ? List.of() : parser.list());
    if (name.equals("floor") && tokens.accept("to")) {
      return closed(start, "floor_" + timeField(), arguments);
    }
    if ((name.equals("substring") || name.equals("substr")) && tokens.accept("from")) {
      arguments.add(parser.expression());
      if (tokens.accept("for")) {
        arguments.add(parser.expression());
      }
    }
    skipNullTreatment();
    if (!tokens.accept(")")) {
      throw tokens.unexpected("a comma or )");
    }
    if (TYPE_FUNCTIONS.contains(name) && arguments.size() == 1 && !distinct) {
      return new Cast(tokens.since(start), arguments.get(0), DataType.parse(name));
    }
    FunctionCall call =
        new FunctionCall(tokens.since(start), name, List.copyOf(arguments), distinct);
    skipNullTreatment();
    return tokens.accept("over") ? window(call) : call;
  }

  /** Only window functions have these words, and they are refused by name later. */
  private void skipNullTreatment() {
    if (!tokens.accept("ignore", "nulls")) {
      tokens.accept("respect", "nulls");
    }
  }

  private Expression closed(Span start, String name, List<Expression> arguments) {
    tokens.expect(")");
    return new FunctionCall(tokens.since(start), name, List.copyOf(arguments), false);
  }

  private Expression cast(Span start) {
    Expression operand = parser.expression();
    tokens.expect("AS");
    DataType type = Literals.type(tokens);
    if (tokens.at("format")) {
      throw new SqlException(
          tokens.peek().span().start(), "CAST takes no FORMAT; use to_timestamp or date_format");
    }
    tokens.expect(")");
    return new Cast(tokens.since(start), operand, type);
  }

  private Expression extract(Span start) {
    String field =
        tokens.at("dow") || tokens.at("dayofweek") ? tokens.next().lowerCase() : timeField();
    tokens.expect("FROM");
    return closed(start, EXTRACTORS.getOrDefault(field, field), List.of(parser.expression()));
  }

  private String timeField() {
    for (String field : TIME_FIELDS) {
      if (tokens.accept(field) || tokens.accept(field + "s")) {
        return field;
      }
    }
    throw tokens.unexpected("one of " + String.join(", ", TIME_FIELDS));
  }

  private Expression trim(Span start) {
    Token first = tokens.peek();
    String side = first.kind() == Kind.WORD ? TRIMS.get(first.lowerCase()) : null;
    boolean hasSide = side != null && !tokens.peek(1).is(")");
    if (hasSide) {
      tokens.next();
    }
    List<Expression> arguments =
        tokens.at("from")
            ? List.of(new Literal(first.span(), Primitive.STRING, " "))
            : parser.list();
    if (arguments.size() == 1 && tokens.accept("from")) {
      arguments = List.of(parser.expression(), arguments.get(0));
    }
    return closed(start, side != null && hasSide ? side : "trim", arguments);
  }

  private Expression window(FunctionCall function) {
    if (!tokens.accept("(")) {
      tokens.expectName("a window");
      return new Window(tokens.since(function.span()), function, List.of(), List.of(), false);
    }
    boolean partitioned =
        tokens.accept("partition", "by")
            || tokens.accept("distribute", "by")
            || tokens.accept("cluster", "by");
    List<Expression> partitionBy = partitioned ? parser.list() : List.of();
    List<Expression> orderBy = new ArrayList<>();
    if (tokens.accept("order", "by") || tokens.accept("sort", "by")) {
      do {
        orderBy.add(parser.expression());
        while (Stream.of("asc", "desc", "nulls", "first", "last").anyMatch(tokens::at)) {
          tokens.next();
        }
      } while (tokens.accept(","));
    }
    boolean isPlain = tokens.at(")");
    while (!tokens.at(")") && !tokens.atEnd()) {
      tokens.next();
    }
    tokens.expect(")");
    return new Window(
        tokens.since(function.span()), function, partitionBy, List.copyOf(orderBy), isPlain);
  }
}
