package dev.hivespeedy.sql.syntax;

import static dev.hivespeedy.table.DataType.Primitive.BIGINT;
import static dev.hivespeedy.table.DataType.Primitive.BINARY;
import static dev.hivespeedy.table.DataType.Primitive.DOUBLE;
import static dev.hivespeedy.table.DataType.Primitive.FLOAT;
import static dev.hivespeedy.table.DataType.Primitive.INT;
import static dev.hivespeedy.table.DataType.Primitive.SMALLINT;
import static dev.hivespeedy.table.DataType.Primitive.STRING;
import static dev.hivespeedy.table.DataType.Primitive.TINYINT;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Expression.Interval;
import dev.hivespeedy.sql.syntax.Expression.Literal;
import dev.hivespeedy.sql.syntax.Token.Kind;
import dev.hivespeedy.sql.type.Numbers;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.DecimalType;
import java.math.BigDecimal;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads what has no expressions inside: numbers, the names of types, and units of time. */
final class Literals {
  private static final Pattern SUFFIXED = Pattern.compile("(.*?)(y|s|l|bd|d|f|)");
  private static final Pattern YEAR_TO_MONTH = Pattern.compile("([+-]?)(\\d{1,9})-(\\d\\d?)");
  private static final Pattern DAY_TO_SECOND =
      Pattern.compile("([+-]?)(\\d{1,9}) (\\d\\d?):(\\d\\d?):(\\d\\d?(?:\\.\\d{1,9})?)");

  /** The names that CAST takes for a type, beside those of a column's type. */
  private static final Map<String, DataType> TYPE_ALIASES =
      Map.of(
          "integer", INT,
          "long", BIGINT,
          "real", FLOAT,
          "varchar", STRING,
          "varbinary", BINARY);

  private static final Map<String, ChronoUnit> UNITS =
      Map.of(
          "year", ChronoUnit.YEARS,
          "month", ChronoUnit.MONTHS,
          "week", ChronoUnit.WEEKS,
          "day", ChronoUnit.DAYS,
          "hour", ChronoUnit.HOURS,
          "minute", ChronoUnit.MINUTES,
          "second", ChronoUnit.SECONDS);

  private Literals() {}

  static Literal number(Token token) {
    Matcher parts = SUFFIXED.matcher(token.lowerCase());
    String suffix = parts.matches() ? parts.group(2) : "";
    String digits = parts.group(1);
    return switch (suffix) {
      case "y" -> integer(token, digits, TINYINT);
      case "s" -> integer(token, digits, SMALLINT);
      case "l" -> integer(token, digits, BIGINT);
      case "f" -> new Literal(token.span(), FLOAT, Float.valueOf(digits));
      case "d" -> new Literal(token.span(), DOUBLE, Double.valueOf(digits));
      case "bd" -> decimal(token, digits);
      default -> withoutSuffix(token, digits);
    };
  }

  private static Literal withoutSuffix(Token token, String digits) {
    if (digits.contains("e")) {
      return new Literal(token.span(), DOUBLE, Double.valueOf(digits));
    }
    Long value = digits.contains(".") ? null : Numbers.parseInteger(digits);
    return value == null
        ? decimal(token, digits)
        : new Literal(token.span(), value > Integer.MAX_VALUE ? BIGINT : INT, value);
  }

  private static Literal integer(Token token, String digits, DataType type) {
    Long value = Numbers.parseInteger(digits);
    if (value == null || Numbers.wrap(value, type) != value) {
      throw new SqlException(token.span().start(), token.describe() + " is too large for " + type);
    }
    return new Literal(token.span(), type, value);
  }

  /** Hive gives a decimal the narrowest type that holds it, so 1.50 is a decimal(2,1). */
  private static Literal decimal(Token token, String digits) {
    BigDecimal value = Numbers.parseDecimal(digits);
    int max = DecimalType.MAX_PRECISION;
    int whole = value == null ? Integer.MAX_VALUE : Math.max(0, value.precision() - value.scale());
    BigDecimal fitted =
        value == null || whole > max ? null : Numbers.fit(value, new DecimalType(max, max - whole));
    if (fitted == null) {
      throw new SqlException(
          token.span().start(),
          token.describe() + " has more than 38 digits; add D to make it a double");
    }
    BigDecimal shortest = fitted.setScale(Math.max(0, fitted.stripTrailingZeros().scale()));
    int precision = Math.max(shortest.precision(), shortest.scale());
    return new Literal(token.span(), new DecimalType(precision, shortest.scale()), shortest);
  }

  /** Reads the type of a CAST. */
  static DataType type(Tokens tokens) {
    int start = tokens.position();
    Token name = tokens.expectName("a type");
    if (tokens.at("(")) {
      tokens.skipBrackets("(", ")");
    } else if (tokens.at("<")) {
      tokens.skipBrackets("<", ">");
    } else if (name.is("double") && tokens.accept("precision")) {
      return DOUBLE;
    }
    String text = tokens.takenSince(start).stream().map(Token::text).collect(Collectors.joining());
    DataType alias = TYPE_ALIASES.get(text.toLowerCase(Locale.ROOT));
    try {
      return alias != null ? alias : DataType.parse(text.replaceFirst("(?i)^numeric", "decimal"));
    } catch (IllegalArgumentException e) {
      throw new SqlException(
          name.span().start(),
          "the type " + String.valueOf(e.getMessage()).replaceFirst("^type ", ""));
    }
  }

  /** The unit that a word such as DAY or DAYS names, or null. */
  static @Nullable ChronoUnit unit(Token word) {
    return word.kind() == Kind.WORD ? UNITS.get(word.lowerCase().replaceFirst("s$", "")) : null;
  }

  /** Reads the unit that follows an interval's amount. */
  static Interval interval(Span start, Expression amount, Tokens tokens) {
    if (tokens.accept("year", "to", "month")) {
      Matcher parts = parts(amount, YEAR_TO_MONTH, "'1-6'");
      long months = Long.parseLong(parts.group(2)) * 12 + Long.parseLong(parts.group(3));
      Literal total = new Literal(amount.span(), STRING, parts.group(1) + months);
      return new Interval(tokens.since(start), total, ChronoUnit.MONTHS);
    }
    if (tokens.accept("day", "to", "second")) {
      Matcher parts = parts(amount, DAY_TO_SECOND, "'1 02:30:00'");
      long hours = Long.parseLong(parts.group(2)) * 24 + Long.parseLong(parts.group(3));
      long minutes = hours * 60 + Long.parseLong(parts.group(4));
      BigDecimal seconds = BigDecimal.valueOf(minutes * 60).add(new BigDecimal(parts.group(5)));
      Literal total = new Literal(amount.span(), STRING, parts.group(1) + seconds.toPlainString());
      return new Interval(tokens.since(start), total, ChronoUnit.SECONDS);
    }
    ChronoUnit unit = unit(tokens.peek());
    if (unit == null) {
      throw tokens.unexpected("a unit, as in INTERVAL '1' DAY");
    }
    tokens.next();
    return new Interval(tokens.since(start), amount, unit);
  }

  private static Matcher parts(Expression amount, Pattern form, String example) {
    Matcher parts =
        form.matcher(amount instanceof Literal text ? String.valueOf(text.value()).trim() : "");
    if (!parts.matches()) {
      throw new SqlException(amount.span().start(), "write this interval like " + example);
    }
    return parts;
  }
}
