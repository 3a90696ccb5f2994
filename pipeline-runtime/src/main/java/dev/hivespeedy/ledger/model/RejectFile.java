package dev.hivespeedy.ledger.model;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Rejected records, kept in the work store for as long as their build is part of the table.
 *
 * @param reasons how many records each of the first few reasons rejected
 */
public record RejectFile(String key, long bytes, long records, Map<String, Long> reasons) {
  /** Adds up how many records each reason rejected in all these files. */
  public static Map<String, Long> reasonsOf(List<RejectFile> files) {
    Map<String, Long> counts = new TreeMap<>();
    for (RejectFile file : files) {
      file.reasons().forEach((reason, records) -> counts.merge(reason, records, Long::sum));
    }
    return counts;
  }
}
