package dev.hivespeedy.sql.type;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A time as a text gives it.
 *
 * @param zone the text's own offset or zone; null if it has neither
 */
public record WrittenTime(LocalDateTime local, @Nullable ZoneId zone) {
  /** The instant that is meant, if a text without a zone of its own is in this one. */
  public ZonedDateTime assuming(ZoneId otherwise) {
    return local.atZone(zone == null ? otherwise : zone);
  }

  /**
   * The wall-clock time in a zone, or null if it is out of range. A text without a zone of its own
   * keeps its time.
   */
  public @Nullable LocalDateTime in(ZoneId target) {
    LocalDateTime time = Times.inRange(local);
    return time == null || zone == null
        ? time
        : Times.inRange(time.atZone(zone).withZoneSameInstant(target).toLocalDateTime());
  }
}
