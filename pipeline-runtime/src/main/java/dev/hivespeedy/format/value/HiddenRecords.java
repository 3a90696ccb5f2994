package dev.hivespeedy.format.value;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.hivespeedy.format.json.Brackets;
import java.util.stream.IntStream;

/**
 * Estimates how many more records a set of rejects holds than one for each reject. An envelope of
 * 50,000 records is one reject, but must count as 50,000 against the limits in {@code badData}.
 *
 * @param items the objects in the arrays of rejects that are no records, less one for each reject
 * @param large how many rejects are estimated from their size, since their records cannot be
 *     counted
 * @param largeBytes the total size of those rejects
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record HiddenRecords(long items, long large, long largeBytes) {
  public static final HiddenRecords NONE = new HiddenRecords(0, 0, 0);

  /** The size that is assumed for a record if the period has no well-formed one. */
  private static final long ASSUMED_RECORD_BYTES = 1024;

  /** Text with this many opening braces may hold many records. */
  private static final int MANY_OBJECTS = 10;

  /** Counts the items in JSON that is known not to be one of the table's records. */
  public static HiddenRecords inEnvelope(byte[] json, int from, int to) {
    return inItems(Brackets.countItems(json, from, to));
  }

  /** Counts one reject that stands for this many records or rows. */
  public static HiddenRecords inItems(long items) {
    return new HiddenRecords(Math.max(0, items - 1), 0, 0);
  }

  /**
   * Estimates the records in text that may hold one or many. Text of the usual size of a record
   * counts as one.
   */
  public static HiddenRecords inUnknown(byte[] json, int from, int to) {
    // In broken text, nobody can tell which braces are inside strings.
    long braces = IntStream.range(from, to).filter(i -> json[i] == '{').limit(MANY_OBJECTS).count();
    return braces < MANY_OBJECTS ? NONE : bySize(to - from);
  }

  public static HiddenRecords bySize(long bytes) {
    return new HiddenRecords(0, 1, bytes);
  }

  public HiddenRecords plus(HiddenRecords other) {
    return new HiddenRecords(
        items + other.items, large + other.large, largeBytes + other.largeBytes);
  }

  /**
   * Gives the number of hidden records. {@code recordBytes} is the mean size of a record, or 0 if
   * that is unknown.
   */
  public long estimate(long recordBytes) {
    long ordinary = largeBytes / (recordBytes > 0 ? recordBytes : ASSUMED_RECORD_BYTES);
    return items + Math.max(0, ordinary - large);
  }
}
