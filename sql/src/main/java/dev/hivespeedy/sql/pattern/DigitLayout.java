package dev.hivespeedy.sql.pattern;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut for a time pattern in which each digit has a fixed place, such as {@code yyyy-MM-dd
 * HH:mm:ss}. A DateTimeFormatter gets what it cannot do.
 */
final class DigitLayout {
  private static final List<String> FIELDS = List.of("yyyy", "MM", "dd", "HH", "mm", "ss", "SSS");
  private static final int DATE_FIELDS = 3;
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final char DIGIT = '0';
  private static final Pattern PART =
      Pattern.compile("([A-Za-z])\\1*+|'([A-Za-z]++)'(?!')|[-/:.,_= ]");

  /** The text of a time, with {@link #DIGIT} for each digit. */
  private final char[] template;

  /** Where each of {@link #FIELDS} starts and ends. Both are 0 for one that the pattern lacks. */
  private final int[] starts;

  private final int[] ends;

  /** Whether it has a whole date, and no gap in the fields from the year down. */
  private final boolean canParse;

  private DigitLayout(char[] template, int[] starts, int[] ends) {
    this.template = template;
    this.starts = starts;
    this.ends = ends;
    long leading = Arrays.stream(ends).takeWhile(end -> end > 0).count();
    canParse = leading >= DATE_FIELDS && IntStream.of(ends).skip(leading).allMatch(end -> end == 0);
  }

  /** Gives null for a pattern of any other kind. */
  static @Nullable DigitLayout of(String pattern) {
    StringBuilder template = new StringBuilder();
    int[] starts = new int[FIELDS.size()];
    int[] ends = new int[FIELDS.size()];
    Matcher part = PART.matcher(pattern);
    for (int at = 0; at < pattern.length(); at = part.end()) {
      if (!part.region(at, pattern.length()).lookingAt()) {
        return null;
      }
      if (part.group(1) == null) {
        template.append(Objects.requireNonNullElse(part.group(2), part.group()));
        continue;
      }
      int field = FIELDS.indexOf(part.group().replace('u', 'y'));
      if (field < 0 || ends[field] > 0) {
        return null;
      }
      starts[field] = template.length();
      template.append(String.valueOf(DIGIT).repeat(part.group().length()));
      ends[field] = template.length();
    }
    return new DigitLayout(template.toString().toCharArray(), starts, ends);
  }

  /** Gives null outside the years 1 to 9999. */
  @Nullable String format(LocalDateTime time) {
    if (time.getYear() < 1 || time.getYear() > 9999) {
      return null;
    }
    char[] text = template.clone();
    write(text, 0, time.getYear());
    write(text, 1, time.getMonthValue());
    write(text, 2, time.getDayOfMonth());
    write(text, 3, time.getHour());
    write(text, 4, time.getMinute());
    write(text, 5, time.getSecond());
    write(text, 6, time.getNano() / NANOS_PER_MILLI);
    return new String(text);
  }

  private void write(char[] text, int field, int value) {
    int rest = value;
    for (int at = ends[field] - 1; at >= starts[field]; at--) {
      text[at] = (char) (DIGIT + rest % 10);
      rest /= 10;
    }
  }

  /** Gives null unless the text has exactly this layout and is a time. */
  @Nullable LocalDateTime parse(String text) {
    if (!canParse || text.length() != template.length) {
      return null;
    }
    for (int at = 0; at < template.length; at++) {
      char next = text.charAt(at);
      if ((next >= '0' && next <= '9' ? DIGIT : next) != template[at]) {
        return null;
      }
    }
    int year = read(text, 0);
    try {
      return year == 0
          ? null
          : LocalDate.of(year, read(text, 1), read(text, 2))
              .atTime(read(text, 3), read(text, 4), read(text, 5), read(text, 6) * NANOS_PER_MILLI);
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  private int read(String text, int field) {
    int value = 0;
    for (int at = starts[field]; at < ends[field]; at++) {
      value = value * 10 + (text.charAt(at) - DIGIT);
    }
    return value;
  }
}
