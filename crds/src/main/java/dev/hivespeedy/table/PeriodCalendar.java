package dev.hivespeedy.table;

import dev.hivespeedy.api.Grain;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.stream.Stream;

/**
 * Converts between periods and instants in one time zone. When clocks go back, the repeated hour is
 * a single period. When they go forward, the skipped hour is not a period.
 */
public record PeriodCalendar(Grain grain, ZoneId zone) {

  public Period periodAt(Instant instant) {
    return new Period(grain, LocalDateTime.ofInstant(instant, zone).truncatedTo(grain.unit()));
  }

  public Instant start(Period period) {
    return firstInstant(period.start(), zone);
  }

  /** The first instant after the period. */
  public Instant end(Period period) {
    LocalDateTime boundary = period.end();
    ZoneOffsetTransition change = zone.getRules().getTransition(boundary);
    boolean clockReturnsToPeriod =
        change != null && change.isOverlap() && change.getDateTimeAfter().isBefore(boundary);
    return clockReturnsToPeriod
        ? boundary.atZone(zone).withLaterOffsetAtOverlap().toInstant()
        : firstInstant(boundary, zone);
  }

  public Period next(Period period) {
    return periodAt(end(period));
  }

  public Period previous(Period period) {
    return periodAt(start(period).minusNanos(1));
  }

  /** The periods from {@code first} to {@code last}, inclusive. */
  public Stream<Period> range(Period first, Period last) {
    return Stream.iterate(
        periodAt(start(first)), period -> period.compareTo(last) <= 0, this::next);
  }

  /** The periods that make up a day. */
  public List<Period> within(Period day) {
    Instant end = firstInstant(day.end(), zone);
    return Stream.iterate(periodAt(start(day)), period -> start(period).isBefore(end), this::next)
        .toList();
  }

  /** Returns the instant at which the clock first shows {@code time}, or jumps over it. */
  static Instant firstInstant(LocalDateTime time, ZoneId zone) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    return change != null && change.isGap() ? change.getInstant() : time.atZone(zone).toInstant();
  }
}
