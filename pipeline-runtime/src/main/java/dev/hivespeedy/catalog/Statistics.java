package dev.hivespeedy.catalog;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** The statistics of a partition that query planners read from the catalog. */
public record Statistics(long rows, long bytes, long files) {
  private static final String ROWS = "numRows";
  private static final String BYTES = "totalSize";
  private static final String FILES = "numFiles";

  /** Matches the statistics that other programs computed for earlier files, and their timestamp. */
  private static final Pattern OUTDATED =
      Pattern.compile(
          "rawDataSize|recordCount|transient_lastDdlTime|spark\\.sql\\.statistics\\..*|impala_intermediate_stats.*");

  public Statistics plus(Statistics other) {
    return new Statistics(rows + other.rows, bytes + other.bytes, files + other.files);
  }

  boolean matches(Map<String, String> properties) {
    return properties.entrySet().containsAll(counts().entrySet());
  }

  /** Returns a partition's properties with these statistics in place of all older ones. */
  Map<String, String> mergedInto(Map<String, String> properties) {
    Map<String, String> result = new HashMap<>(properties);
    result.keySet().removeIf(OUTDATED.asMatchPredicate());
    result.putAll(counts());
    // Without this property, a Hive 4 metastore counts the folder itself and marks all statistics
    // as inaccurate.
    result.put("numFilesErasureCoded", "0");
    // This value names no column, which tells Hive that the column statistics are out of date.
    result.put("COLUMN_STATS_ACCURATE", "{\"BASIC_STATS\":\"true\"}");
    return result;
  }

  private Map<String, String> counts() {
    return Map.of(
        ROWS, Long.toString(rows), BYTES, Long.toString(bytes), FILES, Long.toString(files));
  }
}
