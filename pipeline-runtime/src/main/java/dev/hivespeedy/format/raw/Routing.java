package dev.hivespeedy.format.raw;

import dev.hivespeedy.format.json.SimilarPaths;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.RecordRules;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the reader of a raw file finds in each record, to tell where it belongs. */
public record Routing(
    List<DynamicColumn> dynamic, @Nullable EventTime eventTime, ZoneId zone, SimilarPaths similar) {
  public static Routing of(Encoding encoding, RecordRules rules) {
    return new Routing(
        rules.dynamic(),
        rules.eventTime(),
        encoding.timeZone(),
        SimilarPaths.among(encoding.columns(), rules.dynamic()));
  }

  /** With no event time and no data columns. */
  public static Routing by(List<DynamicColumn> dynamic) {
    return new Routing(dynamic, null, ZoneOffset.UTC, SimilarPaths.among(List.of(), dynamic));
  }
}
