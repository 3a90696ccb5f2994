package dev.hivespeedy.format.raw;

import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import java.time.ZoneOffset;

/** The event times that a raw file may hold: on the table's wall clock, in seconds from 1970. */
public record EventTimeRange(long oldestSecond, long endSecond) {
  public static final EventTimeRange ANY = new EventTimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

  public static EventTimeRange of(Partitioning partitioning, Period source) {
    EventTime time = partitioning.eventTime();
    return time == null
        ? ANY
        : new EventTimeRange(
            time.oldestIn(source).toEpochSecond(ZoneOffset.UTC),
            source.end().toEpochSecond(ZoneOffset.UTC));
  }

  public void require(long wallSeconds) throws UnfitValueException {
    if (wallSeconds < oldestSecond) {
      throw new UnfitValueException("older than maxLag allows");
    }
    if (wallSeconds >= endSecond) {
      throw new UnfitValueException("after the period of its file");
    }
  }
}
