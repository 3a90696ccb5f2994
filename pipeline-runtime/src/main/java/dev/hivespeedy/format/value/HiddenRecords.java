package dev.hivespeedy.format.value;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.hivespeedy.format.json.Brackets;

/**
 * The records that rejects may hold beyond one each. An envelope of 50,000 records is one reject,
 * and must not weigh as one against the limits in {@code badData}.
 *
 * @param items the objects in the rejects' arrays, less one for each reject that has any
 * @param oversized how many rejects were over the size limit, and so were not looked into
 * @param oversizedBytes their size
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record HiddenRecords(long items, long oversized, long oversizedBytes) {
  public static final HiddenRecords NONE = new HiddenRecords(0, 0, 0);

  /** Stands in for the size of an ordinary record where there is none. */
  private static final long ASSUMED_RECORD_BYTES = 1024;

  public static HiddenRecords in(byte[] json, int from, int to) {
    return new HiddenRecords(Math.max(0, Brackets.countItems(json, from, to) - 1), 0, 0);
  }

  public static HiddenRecords inOversized(long bytes) {
    return new HiddenRecords(0, 1, bytes);
  }

  public HiddenRecords plus(HiddenRecords other) {
    return new HiddenRecords(
        items + other.items, oversized + other.oversized, oversizedBytes + other.oversizedBytes);
  }

  /** How many they are, given the mean size of an ordinary record, or 0 if that is unknown. */
  public long estimate(long recordBytes) {
    long ordinary = oversizedBytes / (recordBytes > 0 ? recordBytes : ASSUMED_RECORD_BYTES);
    return items + Math.max(0, ordinary - oversized);
  }
}
