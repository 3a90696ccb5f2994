package dev.hivespeedy.sql.type;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads and writes dates and timestamps as text and as epoch seconds. */
public final class Times {
  private static final int MAX_YEAR = 9999;
  private static final int NANO_DIGITS = 9;

  /** The seconds of some 30,000 years, which java.time can hold in every zone. */
  private static final BigDecimal MAX_SECONDS = BigDecimal.TEN.pow(12);

  private static final Pattern TIME =
      Pattern.compile(
          "(\\d{4})-(\\d\\d?)-(\\d\\d?)"
              + "(?:[ T](\\d\\d?):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d{0,9})\\d*+)?)?"
              + " ?(Z|[+-]\\d\\d?(?::?\\d\\d)?|[A-Za-z][\\w/+:-]{1,40})?)?");
  private static final Pattern DATE = Pattern.compile("(\\d{4})-(\\d\\d?)-(\\d\\d?)(?![^ T])");

  private Times() {}

  /** Gives null for a time outside the years 0 to 9999, which have no text that Hive reads. */
  public static @Nullable LocalDateTime inRange(LocalDateTime time) {
    return time.getYear() < 0 || time.getYear() > MAX_YEAR ? null : time;
  }

  /** Gives null for a date outside the years 0 to 9999. */
  public static @Nullable LocalDate inRange(LocalDate date) {
    return date.getYear() < 0 || date.getYear() > MAX_YEAR ? null : date;
  }

  /** Writes a timestamp with its seconds, and with the digits that its fraction needs. */
  public static String text(LocalDateTime time) {
    return time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
  }

  /**
   * Reads a date, or a date and a time. A time with an offset or a zone is converted to {@code
   * zone}. Gives null for other text.
   */
  public static @Nullable LocalDateTime parseTimestamp(String text, ZoneId zone) {
    WrittenTime time = read(text);
    return time == null ? null : time.in(zone);
  }

  /** Reads a date, or a date and a time with or without a zone. Gives null for other text. */
  public static @Nullable WrittenTime read(String text) {
    WrittenTime usual = IsoText.time(text);
    if (usual != null) {
      return usual;
    }
    Matcher parts = TIME.matcher(text.trim());
    if (!parts.matches()) {
      return null;
    }
    try {
      String fraction = parts.group(7);
      int nanos =
          fraction == null ? 0 : Integer.parseInt(StringUtils.rightPad(fraction, NANO_DIGITS, '0'));
      LocalDateTime time =
          date(parts).atTime(number(parts, 4), number(parts, 5), number(parts, 6), nanos);
      String written = parts.group(8);
      return new WrittenTime(time, written == null ? null : ZoneId.of(written));
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  /** Reads the date with which a text begins, whatever time follows. Gives null for other text. */
  public static @Nullable LocalDate parseDate(String text) {
    LocalDate usual = IsoText.date(text);
    if (usual != null) {
      return usual;
    }
    Matcher parts = DATE.matcher(text.trim());
    try {
      return parts.lookingAt() ? date(parts) : null;
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  private static LocalDate date(Matcher parts) {
    return LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
  }

  private static int number(Matcher parts, int group) {
    String digits = parts.group(group);
    return digits == null ? 0 : Integer.parseInt(digits);
  }

  /** The wall-clock time at so many seconds since 1970, or null if it is out of range. */
  public static @Nullable LocalDateTime ofEpochSeconds(BigDecimal seconds, ZoneId zone) {
    if (seconds.abs().compareTo(MAX_SECONDS) > 0) {
      return null;
    }
    BigDecimal whole = seconds.setScale(0, RoundingMode.DOWN);
    long nanos = seconds.subtract(whole).movePointRight(NANO_DIGITS).longValue();
    return inRange(LocalDateTime.ofInstant(Instant.ofEpochSecond(whole.longValue(), nanos), zone));
  }

  /** The seconds from 1970 to a wall-clock time, with their fraction. */
  public static BigDecimal epochSeconds(LocalDateTime time, ZoneId zone) {
    Instant instant = time.atZone(zone).toInstant();
    return BigDecimal.valueOf(instant.getEpochSecond())
        .add(BigDecimal.valueOf(instant.getNano(), NANO_DIGITS));
  }
}
