package dev.hivespeedy.sql.syntax;

import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;
import static dev.hivespeedy.table.DataType.Primitive.DATE;
import static dev.hivespeedy.table.DataType.Primitive.STRING;
import static dev.hivespeedy.table.DataType.Primitive.TIMESTAMP;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Expression.Arm;
import dev.hivespeedy.sql.syntax.Expression.Between;
import dev.hivespeedy.sql.syntax.Expression.Binary;
import dev.hivespeedy.sql.syntax.Expression.Case;
import dev.hivespeedy.sql.syntax.Expression.FieldAccess;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import dev.hivespeedy.sql.syntax.Expression.In;
import dev.hivespeedy.sql.syntax.Expression.Index;
import dev.hivespeedy.sql.syntax.Expression.Lambda;
import dev.hivespeedy.sql.syntax.Expression.LikeEach;
import dev.hivespeedy.sql.syntax.Expression.Literal;
import dev.hivespeedy.sql.syntax.Expression.Logical;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.syntax.Expression.Star;
import dev.hivespeedy.sql.syntax.Expression.SubSelect;
import dev.hivespeedy.sql.syntax.Expression.TimeLiteral;
import dev.hivespeedy.sql.syntax.Expression.Tuple;
import dev.hivespeedy.sql.syntax.Expression.Unary;
import dev.hivespeedy.sql.syntax.Expression.UnaryOperator;
import dev.hivespeedy.sql.syntax.Expression.Variable;
import dev.hivespeedy.sql.syntax.Token.Kind;
import dev.hivespeedy.table.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses an expression by Hive's order of operators. */
public final class ExpressionParser {
  /** The most characters in an expression. */
  public static final int MAX_LENGTH = 1_000_000;

  /** The most levels of brackets, calls and operators. It keeps every walk within a small stack. */
  public static final int MAX_DEPTH = 200;

  /** How tightly operators bind, from the loosest on. */
  private enum Level {
    OR("or"),
    AND("and"),
    NOT,
    IS("is"),
    EQUALITY("=", "==", "<>", "!=", "<=>"),
    COMPARISON("<", "<=", ">", ">=", "like", "rlike", "regexp", "in", "between"),
    BIT_OR("|"),
    BIT_AND("&"),
    CONCAT("||"),
    SUM("+", "-"),
    PRODUCT("*", "/", "%", "div"),
    BIT_XOR("^"),
    SIGN;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> operators;

    Level(String... operators) {
      this.operators = List.of(operators);
    }

    static @Nullable Level of(Token token) {
      return Stream.of(values())
          .filter(level -> level.operators.stream().anyMatch(token::is))
          .findFirst()
          .orElse(null);
    }
  }

  /** The words that are names only in backticks. Hive reserves many more. */
  private static final Set<String> RESERVED =
      Set.of(
          "and",
          "or",
          "as",
          "between",
          "when",
          "then",
          "else",
          "end",
          "from",
          "where",
          "select",
          "in",
          "is",
          "distinct",
          "union",
          "having");

  private final Tokens tokens;
  private final CallParser calls;
  private int depth;

  private ExpressionParser(Tokens tokens) {
    this.tokens = tokens;
    this.calls = new CallParser(tokens, this);
  }

  /**
   * Parses a text that is one expression.
   *
   * @throws SqlException for its first mistake
   */
  public static Expression parse(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new SqlException(0, "an expression may have at most 1,000,000 characters");
    }
    Tokens tokens = Tokens.of(text);
    Expression expression = parse(tokens);
    if (tokens.at("as")) {
      throw new SqlException(
          tokens.peek().span().start(), "an expression takes no alias; remove AS and its name");
    }
    if (!tokens.atEnd()) {
      throw tokens.unexpected("an operator or the end");
    }
    return expression;
  }

  /**
   * Parses the expression that comes next, and stops at the first token that does not continue it.
   *
   * @throws SqlException for its first mistake
   */
  public static Expression parse(Tokens tokens) {
    Expression expression = new ExpressionParser(tokens).expression();
    checkDepth(expression, 1);
    return expression;
  }

  /**
   * Parses the type that comes next.
   *
   * @throws SqlException if there is none
   */
  public static DataType parseType(Tokens tokens) {
    return Literals.type(tokens);
  }

  /** Whether a word must be in backticks to be a name. */
  public static boolean isReserved(String word) {
    String lower = word.toLowerCase(Locale.ROOT);
    return RESERVED.contains(lower)
        || CallParser.WITHOUT_BRACKETS.contains(lower)
        || Set.of("not", "case", "null", "true", "false").contains(lower);
  }

  /** A chain such as a + b + c is parsed in a loop, so only its tree shows how deep it is. */
  private static void checkDepth(Expression expression, int level) {
    if (level > MAX_DEPTH) {
      throw tooDeep(expression.span());
    }
    for (Expression child : expression.children()) {
      checkDepth(child, level + 1);
    }
  }

  private static SqlException tooDeep(Span span) {
    return new SqlException(
        span.start(),
        "an expression may have at most "
            + MAX_DEPTH
            + " levels; use CASE for nested IFs, and brackets to group a long sum");
  }

  Expression expression() {
    return tighterThan(null);
  }

  List<Expression> list() {
    List<Expression> items = new ArrayList<>();
    do {
      items.add(expression());
    } while (tokens.accept(","));
    return List.copyOf(items);
  }

  /** Parses an expression whose outermost operator binds more tightly than the level. */
  private Expression tighterThan(@Nullable Level outer) {
    Span start = tokens.peek().span();
    if (++depth > MAX_DEPTH) {
      throw tooDeep(start);
    }
    Expression left = prefixed();
    for (Level level = nextLevel();
        level != null && (outer == null || level.compareTo(outer) > 0);
        level = nextLevel()) {
      left = infix(start, left, level);
    }
    depth--;
    return left;
  }

  private @Nullable Level nextLevel() {
    if (tokens.at("is", "distinct") || tokens.at("is", "not", "distinct")) {
      return Level.EQUALITY;
    }
    if (tokens.at("not") || tokens.at("!")) {
      Token negated = tokens.peek(1);
      return negated.isName() && Level.of(negated) == Level.COMPARISON ? Level.COMPARISON : null;
    }
    return Level.of(tokens.peek());
  }

  private Expression infix(Span start, Expression left, Level level) {
    if (level == Level.OR || level == Level.AND || level == Level.CONCAT) {
      List<Expression> operands = new ArrayList<>(List.of(left));
      while (tokens.accept(level.operators.get(0))) {
        operands.add(tighterThan(level));
      }
      return level == Level.CONCAT
          ? new FunctionCall(tokens.since(start), "concat", List.copyOf(operands), false)
          : new Logical(tokens.since(start), level == Level.AND, List.copyOf(operands));
    }
    if (tokens.at("is")) {
      return is(start, left);
    }
    if (level == Level.COMPARISON && (tokens.peek().isName() || tokens.at("!"))) {
      boolean negated = tokens.accept("not") || tokens.accept("!");
      return negatedIf(negated, predicate(start, left));
    }
    Token sign = tokens.next();
    Span rightStart = tokens.peek().span();
    Expression right = tighterThan(level);
    if (level == Level.SUM && isAmount(rightStart, right) && Literals.unit(tokens.peek()) != null) {
      right = Literals.interval(rightStart, right, tokens);
    }
    return new Binary(tokens.since(start), operator(sign), left, right);
  }

  /** Hive takes {@code d + 1 DAY} and {@code d + (n) DAYS} without the word INTERVAL. */
  private boolean isAmount(Span start, Expression amount) {
    Span whole = tokens.since(start);
    return amount instanceof Literal
        || (whole.start() < amount.span().start() && whole.end() > amount.span().end());
  }

  private static Operator operator(Token sign) {
    String symbol = sign.is("==") ? "=" : sign.is("!=") ? "<>" : sign.text();
    return Stream.of(Operator.values())
        .filter(operator -> operator.symbol().equalsIgnoreCase(symbol))
        .findFirst()
        .orElseThrow();
  }

  private static Expression negatedIf(boolean negated, Expression condition) {
    return negated ? new Unary(condition.span(), UnaryOperator.NOT, condition) : condition;
  }

  private Expression is(Span start, Expression left) {
    tokens.expect("IS");
    boolean negated = tokens.accept("not");
    if (tokens.accept("distinct", "from")) {
      Expression right = tighterThan(Level.EQUALITY);
      return negatedIf(
          !negated, new Binary(tokens.since(start), Operator.NULL_SAFE_EQUAL, left, right));
    }
    UnaryOperator test;
    if (tokens.accept("null") || tokens.accept("unknown")) {
      test = UnaryOperator.IS_NULL;
    } else if (tokens.at("true") || tokens.at("false")) {
      test = tokens.next().is("true") ? UnaryOperator.IS_TRUE : UnaryOperator.IS_FALSE;
    } else {
      throw tokens.unexpected("NULL, TRUE, FALSE or DISTINCT FROM");
    }
    return negatedIf(negated, new Unary(tokens.since(start), test, left));
  }

  private Expression predicate(Span start, Expression value) {
    Token word = tokens.next();
    if (word.is("between")) {
      Expression low = tighterThan(Level.COMPARISON);
      tokens.expect("AND");
      Expression high = tighterThan(Level.COMPARISON);
      return new Between(tokens.since(start), value, low, high);
    }
    if (word.is("in")) {
      List<Expression> items = bracketed();
      return new In(tokens.since(start), value, items);
    }
    if (word.is("like") && (tokens.at("any", "(") || tokens.at("all", "("))) {
      boolean isAll = tokens.next().is("all");
      List<Expression> patterns = bracketed();
      return new LikeEach(tokens.since(start), value, isAll, patterns);
    }
    List<Expression> arguments = List.of(value, tighterThan(Level.COMPARISON));
    if (tokens.at("escape") && tokens.peek(1).kind() == Kind.STRING) {
      throw new SqlException(
          tokens.peek().span().start(),
          "LIKE takes no ESCAPE; put a backslash before a wildcard that stands for itself");
    }
    return new FunctionCall(
        tokens.since(start), word.is("like") ? "like" : "rlike", arguments, false);
  }

  private List<Expression> bracketed() {
    Span start = tokens.peek().span();
    if (tokens.at("(", "select") || (tokens.at("(", "with") && tokens.peek(3).is("as"))) {
      tokens.skipBrackets("(", ")");
      return List.of(new SubSelect(tokens.since(start)));
    }
    tokens.expect("(");
    List<Expression> items = list();
    tokens.expect(")");
    return items;
  }

  private Expression prefixed() {
    Span start = tokens.peek().span();
    if (tokens.accept("not") || tokens.accept("!")) {
      Expression operand = tighterThan(Level.NOT);
      return new Unary(tokens.since(start), UnaryOperator.NOT, operand);
    }
    if (tokens.at("+") || tokens.at("-") || tokens.at("~")) {
      Token sign = tokens.next();
      UnaryOperator operator =
          sign.is("+")
              ? UnaryOperator.PLUS
              : sign.is("-") ? UnaryOperator.MINUS : UnaryOperator.BIT_NOT;
      Expression operand = tighterThan(Level.SIGN);
      return new Unary(tokens.since(start), operator, operand);
    }
    return suffixed(start, atom());
  }

  private Expression suffixed(Span start, Expression atom) {
    Expression target = atom;
    while (true) {
      if (tokens.accept("[")) {
        Expression index = expression();
        tokens.expect("]");
        target = new Index(tokens.since(start), target, index);
      } else if (tokens.accept(".", "*")) {
        return new Star(tokens.since(start), target);
      } else if (tokens.accept(".")) {
        Token field = tokens.expectName("the name of a field");
        target = new FieldAccess(tokens.since(start), target, new Name(field.span(), field.text()));
      } else if (tokens.accept("->")) {
        expression();
        return new Lambda(tokens.since(start));
      } else if (tokens.at("::")) {
        throw new SqlException(tokens.peek().span().start(), "write CAST(value AS type) for ::");
      } else {
        return target;
      }
    }
  }

  private Expression atom() {
    Token token = tokens.peek();
    if (token.is("(")) {
      List<Expression> items = bracketed();
      return items.size() == 1 ? items.get(0) : new Tuple(tokens.since(token.span()), items);
    }
    if (tokens.accept("*")) {
      return new Star(token.span(), null);
    }
    return switch (token.kind()) {
      case NUMBER -> Literals.number(tokens.next());
      case STRING -> new Literal(token.span(), STRING, tokens.next().text());
      case VARIABLE -> new Variable(token.span(), tokens.next().text());
      case WORD -> word(token);
      case QUOTED_NAME -> nameOrCall();
      case SYMBOL, END -> throw tokens.unexpected("a value");
    };
  }

  private Expression word(Token word) {
    if (RESERVED.contains(word.lowerCase())) {
      throw new SqlException(
          word.span().start(),
          "expected a value, but found the keyword "
              + word.describe()
              + "; if it is a name, put it in backticks");
    }
    if (tokens.accept("null")) {
      return new Literal(word.span(), VOID, null);
    }
    if (tokens.accept("true") || tokens.accept("false")) {
      return new Literal(word.span(), BOOLEAN, word.is("true"));
    }
    if (tokens.accept("case")) {
      return caseExpression(word.span());
    }
    Token second = tokens.peek(1);
    if ((word.is("date") || word.is("timestamp")) && second.kind() == Kind.STRING) {
      DataType type = tokens.next().is("date") ? DATE : TIMESTAMP;
      return new TimeLiteral(word.span().to(second.span()), type, tokens.next().text());
    }
    if (word.is("interval") && isAtAmount()) {
      tokens.next();
      return Literals.interval(word.span(), tighterThan(Level.SIGN), tokens);
    }
    if (word.is("exists") && second.is("(") && tokens.peek(2).is("select")) {
      tokens.next();
      tokens.skipBrackets("(", ")");
      return new SubSelect(tokens.since(word.span()));
    }
    return nameOrCall();
  }

  /** Tells the keyword INTERVAL from a field of that name. */
  private boolean isAtAmount() {
    Token second = tokens.peek(1);
    return second.kind() == Kind.STRING
        || second.kind() == Kind.NUMBER
        || second.is("(")
        || (second.isName() && Literals.unit(tokens.peek(2)) != null && !isReserved(second.text()))
        || (second.is("-") && Literals.unit(tokens.peek(3)) != null);
  }

  private Expression nameOrCall() {
    Expression call = calls.parse();
    if (call != null) {
      return call;
    }
    Token name = tokens.next();
    return new Name(name.span(), name.text());
  }

  private Expression caseExpression(Span start) {
    Expression subject = tokens.at("when") ? null : expression();
    List<Arm> arms = new ArrayList<>();
    do {
      tokens.expect("WHEN");
      Expression when = expression();
      tokens.expect("THEN");
      arms.add(new Arm(when, expression()));
    } while (tokens.at("when"));
    Expression otherwise = tokens.accept("else") ? expression() : null;
    tokens.expect("END");
    return new Case(tokens.since(start), subject, List.copyOf(arms), otherwise);
  }
}
