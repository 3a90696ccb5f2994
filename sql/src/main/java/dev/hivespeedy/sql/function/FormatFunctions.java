package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.number;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** The functions that write values by a format, always with American signs. */
final class FormatFunctions {
  /** A DecimalFormat writes no more digits after the point of a double. */
  private static final int MAX_DIGITS = 340;

  /** A placeholder of printf, up to its conversion. */
  private static final Pattern PLACEHOLDER =
      Pattern.compile(
          "%(?:\\d++\\$)?[-#+ 0,(<]*+(?<width>\\d*+)(?:\\.(?<precision>\\d++))?(?<conversion>.?)");

  /** A Formatter takes the square of a placeholder's length to find that it is not valid. */
  private static final int MAX_PLACEHOLDER_LENGTH = 32;

  /** No number is written longer, apart from its width and precision. */
  private static final int NUMBER_LENGTH = 420;

  private static final Parameter<Object> PLAIN_VALUE =
      Parameter.of("values", "any plain type", type -> Types.isContainer(type) ? null : type);

  static final List<BuiltIn> ALL =
      List.of(
          named("format_number")
              .does(
                  "Writes a number as `1,234.50`, with 0 to 340 digits after the point, or by a"
                      + " pattern of Java's DecimalFormat. A half is rounded to the even digit.")
              .differs("It takes every type of integer. Hive fails for some.")
              .takes(
                  number("number"),
                  Parameter.<Long>converting("digits", Primitive.BIGINT, Types::isInteger)
                      .prepared(FormatFunctions::withDigits),
                  STRING,
                  (call, number, format) -> format.format(number))
              .takes(
                  number("number"),
                  Parameter.<String>converting("pattern", Primitive.STRING, Types::isText)
                      .constant()
                      .prepared(FormatFunctions::withPattern),
                  STRING,
                  (call, number, format) -> format.format(number)),
          named("printf")
              .does(
                  "Writes values as Java's `String.format` does, a decimal as a double and NULL as `null`.")
              .differs("`%t` is refused, as it uses the JVM's zone. So is a width above 9,999.")
              .differs(
                  "A constant format that does not fit the types is a mistake. Hive fails at a row.")
              .differs(
                  "A char has no padding, and binary is read as UTF-8. Hive pads, and writes hexadecimal.")
              .binds(
                  List.of(
                      text("format").prepared(Format::parse), PLAIN_VALUE.nullable().repeated()),
                  "string",
                  FormatFunctions::printf),
          named("typeof")
              .does("Gives the name of the value's type, also for NULL.")
              .binds(
                  List.of(Parameter.any("value")),
                  "string",
                  call -> Term.constant(Primitive.STRING, call.type(0).toString())));

  private FormatFunctions() {}

  private static DecimalFormat withDigits(long digits) {
    if (digits < 0 || digits > MAX_DIGITS) {
      throw new IllegalArgumentException("write a number from 0 to " + MAX_DIGITS);
    }
    return withPattern(digits == 0 ? "#,##0" : "#,##0." + "0".repeat((int) digits));
  }

  private static DecimalFormat withPattern(String pattern) {
    return new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US));
  }

  /**
   * A format of printf.
   *
   * @param padding the sum of its widths and precisions
   */
  private record Format(String text, int placeholders, long padding) {
    static Format parse(String text) {
      int placeholders = 0;
      long padding = 0;
      for (Matcher next = PLACEHOLDER.matcher(text); next.find(); placeholders++) {
        if (next.group("conversion").equalsIgnoreCase("t")) {
          throw new IllegalArgumentException("write a time with date_format, and not with %t");
        }
        if (next.end() - next.start() > MAX_PLACEHOLDER_LENGTH) {
          throw new IllegalArgumentException(
              "a placeholder is too long; write each of its flags once");
        }
        padding += size(next.group("width")) + size(next.group("precision"));
      }
      return new Format(text, placeholders, padding);
    }

    private static int size(@Nullable String digits) {
      if (StringUtils.length(digits) > 4) {
        throw new IllegalArgumentException("a width or a precision is at most 9999");
      }
      return NumberUtils.toInt(digits);
    }
  }

  private static Term printf(Call call) {
    Term term =
        call.computing(
            Primitive.STRING,
            values -> {
              try {
                return format(call, (Format) values[0], (List<?>) values[1]);
              } catch (IllegalFormatException e) {
                throw new EvaluationException("the format of printf does not fit its values");
              }
            });
    if (call.arguments().get(0).constantValue() instanceof String format) {
      tryOut(call, Format.parse(format));
    }
    return term;
  }

  /** Writes a value of each argument's type, to find a mistake before any row does. */
  private static void tryOut(Call call, Format format) {
    List<@Nullable Object> samples = new ArrayList<>();
    for (int i = 1; i < call.arguments().size(); i++) {
      DataType type = call.type(i);
      Object other = Types.isNumber(type) ? 1.0 : "";
      samples.add(type == Primitive.VOID ? null : Types.isInteger(type) ? 1L : other);
    }
    try {
      format(call, format, samples);
    } catch (IllegalFormatException e) {
      throw new ArgumentException(
          0,
          "the format of printf does not fit its values ("
              + e.getMessage()
              + "); give one value for each placeholder, with %d for an integer, %f for another"
              + " number, and %s for any value");
    }
  }

  private static String format(Call call, Format format, List<?> values) {
    @Nullable Object[] arguments = new Object[values.size()];
    long longest = NUMBER_LENGTH;
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = forFormatter(values.get(i), call.type(i + 1));
      longest = Math.max(longest, Values.weight(arguments[i]));
    }
    long mostLength = format.text().length() + format.padding() + format.placeholders() * longest;
    call.checkLength(mostLength);
    call.budget().spend(mostLength);
    return String.format(Locale.US, format.text(), arguments);
  }

  /** The size of an integer's class decides how %x writes a negative one. */
  private static @Nullable Object forFormatter(@Nullable Object value, DataType type) {
    if (value instanceof Long number) {
      return switch ((Primitive) type) {
        case TINYINT -> number.byteValue();
        case SMALLINT -> number.shortValue();
        case INT -> number.intValue();
        default -> number;
      };
    }
    if (value instanceof BigDecimal decimal) {
      return decimal.doubleValue();
    }
    return value == null || value instanceof Number || value instanceof Boolean
        ? value
        : Values.text(value);
  }
}
