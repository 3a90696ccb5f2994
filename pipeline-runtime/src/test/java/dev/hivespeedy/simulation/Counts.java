package dev.hivespeedy.simulation;

import com.fasterxml.jackson.databind.JsonNode;

/** The six counts of a {@code _SUCCESS}. */
record Counts(int records, int expanded, int rows, int rejected, int filtered, int duplicates) {
  static Counts in(JsonNode marker) {
    return new Counts(
        marker.get("records").asInt(),
        marker.path("expanded").asInt(),
        marker.get("rows").asInt(),
        marker.get("rejected").asInt(),
        marker.path("filtered").asInt(),
        marker.path("duplicates").asInt());
  }

  /** The counts of a table without a transform. */
  static Counts plain(int rows, int rejected) {
    return new Counts(rows + rejected, 0, rows, rejected, 0, 0);
  }
}
