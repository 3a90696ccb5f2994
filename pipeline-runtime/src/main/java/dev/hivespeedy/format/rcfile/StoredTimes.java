package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.value.UnfitValueException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.SimpleTimeZone;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between wall-clock times and the seconds in a binary cell. Hive 3.1 and later count the
 * time as if in UTC. Earlier versions store an instant and show it by {@code java.sql.Timestamp},
 * whose calendar is Julian until 1582 and whose zones, unlike java.time's, know nothing before
 * 1900. Not thread-safe.
 */
final class StoredTimes {
  private final ZoneId zone;

  /** Null if the zone is UTC, in which case times are stored as Hive 3.1 stores them. */
  private final @Nullable Calendar calendar;

  StoredTimes(ZoneId zone) {
    this.zone = zone;
    calendar =
        zone.normalized().equals(ZoneOffset.UTC)
            ? null
            : new GregorianCalendar(timeZone(zone), Locale.ROOT);
  }

  /** The JDK would take some spellings of an offset, such as UTC+9, for GMT. */
  private static TimeZone timeZone(ZoneId zone) {
    return zone.normalized() instanceof ZoneOffset fixed
        ? new SimpleTimeZone(fixed.getTotalSeconds() * 1000, zone.getId())
        : TimeZone.getTimeZone(zone);
  }

  /** For a time that the clocks show twice, this returns the later instant, as Hive does. */
  long toStored(long wallSeconds) throws UnfitValueException {
    if (calendar == null) {
      return wallSeconds;
    }
    LocalDateTime time = LocalDateTime.ofEpochSecond(wallSeconds, 0, ZoneOffset.UTC);
    calendar.clear();
    calendar.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    long stored = calendar.getTimeInMillis() / 1000;
    if (!toWallClock(stored, 0).equals(time)) {
      throw new UnfitValueException("a time that the clocks of timestampZone " + zone + " skip");
    }
    return stored;
  }

  LocalDateTime toWallClock(long storedSeconds, int nanos) {
    if (calendar == null) {
      return LocalDateTime.ofEpochSecond(storedSeconds, nanos, ZoneOffset.UTC);
    }
    calendar.clear();
    calendar.setTimeInMillis(storedSeconds * 1000);
    return LocalDateTime.of(
        calendar.get(Calendar.YEAR),
        calendar.get(Calendar.MONTH) + 1,
        calendar.get(Calendar.DAY_OF_MONTH),
        calendar.get(Calendar.HOUR_OF_DAY),
        calendar.get(Calendar.MINUTE),
        calendar.get(Calendar.SECOND),
        nanos);
  }
}
