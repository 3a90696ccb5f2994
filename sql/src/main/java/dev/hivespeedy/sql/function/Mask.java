package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.Parameter.number;

import dev.hivespeedy.sql.EvaluationException;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.List;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** Hides a value as the options of one call of a mask function say. */
final class Mask {
  /** The option that hides nothing. */
  private static final int KEEP = -1;

  /** Tells whether the character or digit at an index is hidden. */
  interface Places {
    boolean hides(int index, int length);
  }

  private final List<?> options;
  private final Places places;
  private final int upper;
  private final int lower;
  private final int digit;
  private final int other;
  private final int digitOfNumber;
  private final int day;
  private final int month;
  private final int year;

  /** An option that is missing, NULL or out of its range has its default. */
  Mask(List<?> options, Places places) {
    this.options = options;
    this.places = places;
    upper = character(0, 'X');
    lower = character(1, 'x');
    digit = character(2, 'n');
    other = character(3, KEEP);
    digitOfNumber = number(4, 0, 9, 1);
    int givenDay = number(5, KEEP, 31, 1);
    day = givenDay == 0 ? 1 : givenDay;
    month = number(6, KEEP, 11, 0);
    year = number(7, KEEP, 9999, 0);
  }

  private int character(int index, int fallback) {
    return option(index) instanceof String text && !text.isEmpty()
        ? text.codePointAt(0)
        : number(index, KEEP, Character.MAX_CODE_POINT, fallback);
  }

  private int number(int index, int least, int most, int fallback) {
    long number = NumberUtils.toLong(String.valueOf(option(index)), fallback);
    return number < least || number > most ? fallback : (int) number;
  }

  private @Nullable Object option(int index) {
    return index < options.size() ? options.get(index) : null;
  }

  /** Gives null for a value that is no text, integer or date. */
  @Nullable Object apply(@Nullable Object value) {
    if (value instanceof String text) {
      return ofText(text);
    }
    if (value instanceof Long number) {
      return ofInteger(number);
    }
    return value instanceof LocalDate date ? ofDate(date) : null;
  }

  private String ofText(String text) {
    int[] codePoints = text.codePoints().toArray();
    for (int i = 0; i < codePoints.length; i++) {
      int replacement =
          switch (Character.getType(codePoints[i])) {
            case Character.UPPERCASE_LETTER -> upper;
            case Character.LOWERCASE_LETTER -> lower;
            case Character.DECIMAL_DIGIT_NUMBER -> digit;
            default -> other;
          };
      if (replacement != KEEP && places.hides(i, codePoints.length)) {
        codePoints[i] = replacement;
      }
    }
    return new String(codePoints, 0, codePoints.length);
  }

  private long ofInteger(long number) {
    String digits = Long.toString(number).substring(number < 0 ? 1 : 0);
    long masked = 0;
    for (int i = 0; i < digits.length(); i++) {
      masked =
          10 * masked + (places.hides(i, digits.length()) ? digitOfNumber : digits.charAt(i) - '0');
    }
    return number < 0 ? -masked : masked;
  }

  private LocalDate ofDate(LocalDate date) {
    try {
      return LocalDate.of(
          year == KEEP ? date.getYear() : year,
          month == KEEP ? date.getMonthValue() : month + 1,
          day == KEEP ? date.getDayOfMonth() : day);
    } catch (DateTimeException e) {
      throw new EvaluationException("a mask gives a day that its month lacks");
    }
  }
}
