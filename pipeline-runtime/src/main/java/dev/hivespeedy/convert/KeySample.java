package dev.hivespeedy.convert;

import dev.hivespeedy.format.json.KeyNames;
import dev.hivespeedy.format.value.KeyUsage;
import dev.hivespeedy.pipeline.staged.Frame;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Samples records while a partition column's key is absent, to find keys that the user may have
 * meant.
 */
final class KeySample {
  private static final int MOST_RECORDS = 500;
  private static final int RECORDS_PER_FRAME = 50;

  private final KeyUsage keys;
  private final KeyNames names = new KeyNames();
  private int records;

  KeySample(KeyUsage keys) {
    this.keys = keys;
  }

  /** Samples a frame that has just been encoded. */
  void add(Frame frame) {
    if (records == MOST_RECORDS || keys.absentDynamicColumns().isEmpty()) {
      return;
    }
    int last = Math.min(MOST_RECORDS, records + RECORDS_PER_FRAME);
    for (int start = 0; start < frame.length() && records < last; records++) {
      int end = ArrayUtils.indexOf(frame.lines(), (byte) '\n', start);
      names.addRecord(frame.lines(), start, end - start);
      start = end + 1;
    }
  }

  List<String> nearestKeys() {
    return keys.absentDynamicColumns().stream()
        .flatMap(column -> names.nearest(column.from()).stream())
        .distinct()
        .toList();
  }
}
