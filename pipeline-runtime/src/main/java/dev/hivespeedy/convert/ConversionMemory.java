package dev.hivespeedy.convert;

import dev.hivespeedy.convert.dedup.KeyMemory;
import dev.hivespeedy.convert.dedup.KnownKeys;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.memory.MemoryBudget;

/**
 * How much of the shared memory one convert task reserves. Pure.
 *
 * @param frameBytes the largest frame that the task may read under this reservation
 * @param chunkHeapBytes the task ends a chunk when its encoder needs more heap than this
 * @param windowRows how many rows the task de-duplicates together
 * @param totalBytes the reservation: the chunk's heap, the keys, and the frame that is being added
 */
record ConversionMemory(long frameBytes, long chunkHeapBytes, int windowRows, long totalBytes) {
  /** Readers gather small records into frames of this size. */
  static final int ORDINARY_FRAME_BYTES = 128 << 10;

  /**
   * A record has at most 16 MiB. A row that is longer only repeats the record's values, so it is
   * given no more memory than such a record.
   */
  private static final int LARGEST_FRAME_BYTES = 17 << 20;

  /** While a record is converted, it may take ten times its size. */
  private static final int FRAME_EXPANSION = 10;

  /** With many slots, tasks wait for each other rather than make chunks of less JSON than this. */
  private static final long SMALL_CHUNK_JSON_BYTES = 8 << 20;

  /**
   * Plans the memory of a task.
   *
   * @param frameBytes the length of the next frame
   */
  static ConversionMemory of(
      MemoryBudget budget, TableFormat format, Task.Convert task, int frameBytes) {
    long jsonBytes = task.weight();
    long frame = Math.min(jsonBytes, Math.min(frameBytes, LARGEST_FRAME_BYTES));
    budget
        .shared()
        .requireHeapFor(
            format.encoderHeapBytes(0) + FRAME_EXPANSION * frame,
            frame > ORDINARY_FRAME_BYTES
                ? "converting a record of %d KiB".formatted(frame >> 10)
                : "converting this table's columns");
    // The margin saves a new reservation, and a small chunk, for each slightly larger frame.
    long largestFrame = Math.min(LARGEST_FRAME_BYTES, frame + frame / 2);
    long frameHeap = FRAME_EXPANSION * largestFrame;
    long besideFrame = budget.shared().totalBytes() - frameHeap;
    KeyMemory keys = keyMemory(task, Math.min(budget.convertTaskBytes(), besideFrame));
    long share =
        Math.max(
            budget.convertTaskBytes() - keys.bytes(),
            format.encoderHeapBytes(SMALL_CHUNK_JSON_BYTES));
    long available = Math.min(share, besideFrame - keys.bytes());
    // Even a table that is too wide for the shared memory gets more than a frame into a chunk.
    long least = format.encoderHeapBytes(SMALL_CHUNK_JSON_BYTES / 8);
    // Rows can be larger than their JSON, and a small task should still make a single chunk.
    long wanted = format.encoderHeapBytes(2 * jsonBytes);
    long chunkHeap = Math.min(wanted, Math.max(available, least));
    return new ConversionMemory(
        largestFrame, chunkHeap, keys.windowRows(), chunkHeap + keys.bytes() + frameHeap);
  }

  private static KeyMemory keyMemory(Task.Convert task, long shareBytes) {
    KnownKeys known = task.knownKeys();
    return known == null
        ? KeyMemory.NONE
        : KeyMemory.of(shareBytes, task.rows(), HashFile.hashesIn(known.files()));
  }
}
