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

/** The keys that a reader looks up in each record to find its period and partition. */
public record Routing(
    List<DynamicColumn> dynamic, @Nullable EventTime eventTime, ZoneId zone, SimilarPaths similar) {
  public static Routing of(Encoding encoding, RecordRules rules) {
    return new Routing(
        rules.dynamic(),
        rules.eventTime(),
        encoding.timeZone(),
        SimilarPaths.among(encoding.columns(), rules.dynamic()));
  }

  /** Routes by these dynamic columns alone, without event time. */
  public static Routing by(List<DynamicColumn> dynamic) {
    return new Routing(dynamic, null, ZoneOffset.UTC, SimilarPaths.among(List.of(), dynamic));
  }
}
