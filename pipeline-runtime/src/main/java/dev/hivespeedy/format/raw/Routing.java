package dev.hivespeedy.format.raw;

import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.Partitioning;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the reader of a raw file finds in each record, to tell where it belongs. */
public record Routing(List<DynamicColumn> dynamic, @Nullable EventTime eventTime, ZoneId zone) {
  public static Routing of(Partitioning partitioning) {
    return new Routing(
        partitioning.dynamic(), partitioning.eventTime(), partitioning.calendar().zone());
  }

  /** With no event time. */
  public static Routing by(List<DynamicColumn> dynamic) {
    return new Routing(dynamic, null, ZoneOffset.UTC);
  }
}
