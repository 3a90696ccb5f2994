package dev.hivespeedy.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.json.JsonValue;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * Reads the time that a record names, as a timestamp column would or else a date column. One
 * thread.
 */
public final class TimeValue {
  private final TimeRule timestamp;
  private final TimeRule date;

  public TimeValue(@Nullable String format, ZoneId zone) {
    timestamp = TimeRule.forTimestamp(TimeFormat.of(format), zone);
    date = TimeRule.forDate(TimeFormat.of(format), zone);
  }

  /** Whether a timestamp column takes the text without a format, in a table of any zone. */
  public static boolean isTimestamp(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    try {
      return new IsoTime()
          .readTimestamp(new Slice().set(bytes, 0, bytes.length), new WallClock(ZoneOffset.UTC));
    } catch (UnfitValueException e) {
      return false;
    }
  }

  /** Gives the time in seconds on the zone's wall clock, counted from 1970 as if that were UTC. */
  public long seconds(JsonValue value) throws UnfitValueException {
    if (value.isNull() || value.isEmptyString()) {
      throw new UnfitValueException("missing");
    }
    Slice text = ScalarRule.textOf(value);
    if (timestamp.setClock(text)) {
      return timestamp.seconds();
    }
    if (date.setClock(text)) {
      return date.seconds();
    }
    throw timestamp.notATime();
  }
}
