package dev.hivespeedy.table;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The field of a record that says when it happened, and how far that may be from its file's period.
 *
 * @param format how the time is written, as in {@link Column#format}
 * @param maxLag how far before its file's period a record may be. It counts on the table's wall
 *     clock, so 1d reaches the start of the day before, even if that day had 25 hours
 * @param maxLead how far past its file's period a record may be. It is null only in what release
 *     0.1.0 stored, whose builds reject every such record
 * @param expr the SQL expression that computes the time. If there is one, {@code from} is empty
 */
public record EventTime(
    List<String> from,
    @Nullable String format,
    Duration maxLag,
    @Nullable Duration maxLead,
    @Nullable String expr) {
  /** An event time that is read from a key. */
  public EventTime(
      List<String> from, @Nullable String format, Duration maxLag, @Nullable Duration maxLead) {
    this(from, format, maxLag, maxLead, null);
  }

  /** Whether a record may belong to a later period than its file does. */
  public boolean allowsLead() {
    return maxLead != null && !maxLead.isZero();
  }

  /** Gives settings that 0.1.0 stored the table's {@code maxLead}. Others stay as they are. */
  public EventTime withMissingLeadFrom(@Nullable EventTime table) {
    return maxLead != null || table == null
        ? this
        : new EventTime(from, format, maxLag, table.maxLead, expr);
  }

  /** Returns a column of this type that reads the event time. */
  Column as(DataType type) {
    return new Column("eventTime", type, from, format);
  }
}
