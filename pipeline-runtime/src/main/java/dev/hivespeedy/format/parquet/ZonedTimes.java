package dev.hivespeedy.format.parquet;

import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.WallClock;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/** Finds the instant at which a zone's clocks show a wall-clock time. Not thread-safe. */
final class ZonedTimes {
  private final ZoneId zone;
  private final ZoneRules rules;
  private final boolean isTableZone;

  // The offset holds for this range of wall-clock times, which neighbouring records share.
  private long offsetFrom;
  private long offsetUntil;
  private int offset;

  ZonedTimes(ZoneId zone, ZoneId tableZone) {
    this.zone = zone;
    rules = zone.getRules();
    isTableZone = rules.equals(tableZone.getRules());
  }

  /**
   * When daylight saving ends, the clocks show an hour twice. For such a time this returns the
   * instant that the record named, if it named one, and otherwise the earlier instant, as Hive and
   * Spark do.
   */
  long epochSecond(WallClock time) throws UnfitValueException {
    if (isTableZone && time.isInstant()) {
      return time.epochSecond();
    }
    if (time.seconds() < offsetFrom || time.seconds() >= offsetUntil) {
      lookUpOffset(LocalDateTime.ofEpochSecond(time.seconds(), 0, ZoneOffset.UTC));
    }
    return time.seconds() - offset;
  }

  private void lookUpOffset(LocalDateTime time) throws UnfitValueException {
    ZoneOffset found = rules.getOffset(time);
    if (!rules.isValidOffset(time, found)) {
      throw new UnfitValueException("a time that the clocks of timestampZone " + zone + " skip");
    }
    Instant instant = time.toInstant(found);
    ZoneOffsetTransition previous = rules.previousTransition(instant.plusSeconds(1));
    ZoneOffsetTransition next = rules.nextTransition(instant);
    offset = found.getTotalSeconds();
    offsetFrom =
        previous == null
            ? Long.MIN_VALUE
            : previous.toEpochSecond()
                + Math.max(offset, previous.getOffsetBefore().getTotalSeconds());
    offsetUntil = next == null ? Long.MAX_VALUE : next.toEpochSecond() + offset;
  }
}
