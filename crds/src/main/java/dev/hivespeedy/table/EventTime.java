package dev.hivespeedy.table;

import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a record says when it happened.
 *
 * @param format as a {@link Column}'s
 * @param maxLag on the table's wall clock, so that 1d is the day before however long that was
 */
public record EventTime(List<String> from, @Nullable String format, Duration maxLag) {
  /** The time of the oldest record that a raw file of this period may hold. */
  public LocalDateTime oldestIn(Period source) {
    return source.start().minus(maxLag);
  }

  /** The value as a column of this type would read it. */
  Column as(String type) {
    return new Column("eventTime", type, from, format);
  }
}
