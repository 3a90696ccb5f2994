package dev.hivespeedy.format.value;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.hivespeedy.format.json.Brackets;
import java.util.stream.IntStream;

/**
 * The records that rejects may hold beyond one each. An envelope of 50,000 records is one reject,
 * and must not weigh as one against the limits in {@code badData}.
 *
 * @param items the objects in the arrays of rejects that are no records, less one for each reject
 * @param large how many rejects weigh by their size, since their records cannot be counted
 * @param largeBytes their size
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record HiddenRecords(long items, long large, long largeBytes) {
  public static final HiddenRecords NONE = new HiddenRecords(0, 0, 0);

  /** Stands in for the size of an ordinary record where there is none. */
  private static final long ASSUMED_RECORD_BYTES = 1024;

  /** Text with so many opening braces may hold many records. */
  private static final int MANY_OBJECTS = 10;

  /** For JSON that is known not to be one of the table's records. */
  public static HiddenRecords inEnvelope(byte[] json, int from, int to) {
    return new HiddenRecords(Math.max(0, Brackets.countItems(json, from, to) - 1), 0, 0);
  }

  /** For text that may be one record or many. By its size, an ordinary record weighs one. */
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

  /** How many they are, given the mean size of an ordinary record, or 0 if that is unknown. */
  public long estimate(long recordBytes) {
    long ordinary = largeBytes / (recordBytes > 0 ? recordBytes : ASSUMED_RECORD_BYTES);
    return items + Math.max(0, ordinary - large);
  }
}
