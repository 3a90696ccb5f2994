package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.pipeline.staged.Frame;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Drops the duplicates among the rows of one conversion. It reads each frame twice: first for its
 * keys, which it collects in a {@link KeyWindow}, and once those have been looked up, for its rows.
 * So it holds keys in memory, and no rows. One thread.
 */
public final class Deduplicator {
  /** Encodes a frame's rows. */
  public interface FrameEncoder {
    /**
     * Encodes the rows that are not rejected and not duplicates.
     *
     * @param isFirst must be asked once for each row that is not rejected, by its index in the
     *     frame
     */
    void encode(Frame frame, IntPredicate isFirst);
  }

  private final RowKeys keys;
  private final HashStore store;
  private final Supplier<Frame> secondReading;
  private final FrameEncoder encoder;
  private @Nullable KeyWindow window;
  private long duplicates;

  /** {@code secondReading} gives the frames that {@link #add} gets, in the same order. */
  public Deduplicator(
      RowKeys keys, HashStore store, Supplier<Frame> secondReading, FrameEncoder encoder) {
    this.keys = keys;
    this.store = store;
    this.secondReading = secondReading;
    this.encoder = encoder;
  }

  /** Takes the keys of a frame. Its rows are encoded when the window is full, or flushed. */
  public void add(Frame frame, int windowRows) {
    if (window != null && window.rows() + frame.records() > windowRows) {
      flush();
    }
    if (window == null) {
      window = new KeyWindow(windowRows);
    }
    keys.read(frame, window);
  }

  /** Encodes the rows of the frames that were added, stores their keys, and frees the window. */
  public void flush() {
    KeyWindow full = window;
    if (full == null) {
      return;
    }
    window = null;
    KeyWindow.Claims claims = full.lookUp(store);
    for (int row = 0; row < full.rows(); ) {
      Frame frame = secondReading.get();
      int firstRow = row;
      encoder.encode(frame, index -> count(claims.claim(firstRow + index)));
      row += frame.records();
    }
    store.add(claims.finish());
  }

  private boolean count(boolean isFirst) {
    if (!isFirst) {
      duplicates++;
    }
    return isFirst;
  }

  public long duplicates() {
    return duplicates;
  }
}
