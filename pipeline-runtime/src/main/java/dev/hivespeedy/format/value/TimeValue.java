package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.json.JsonValue;
import java.time.ZoneId;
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

  /** On the zone's wall clock, counted from 1970 as if that were UTC. */
  public long seconds(JsonValue value) throws UnfitValueException {
    if (value.isNull()) {
      throw new UnfitValueException("missing");
    }
    Slice text = ScalarRule.textOf(value);
    if (timestamp.setClock(text, value.isString())) {
      return timestamp.seconds();
    }
    if (date.setClock(text, value.isString())) {
      return date.seconds();
    }
    throw new UnfitValueException("not a time in its format");
  }
}
