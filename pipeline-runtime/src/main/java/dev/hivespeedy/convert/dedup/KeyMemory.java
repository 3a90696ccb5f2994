package dev.hivespeedy.convert.dedup;

/**
 * The memory that de-duplication adds to one conversion. It has a limit that depends on neither the
 * partition nor the task. Pure.
 *
 * @param windowRows how many rows are looked up together
 */
public record KeyMemory(int windowRows, long bytes) {
  public static final KeyMemory NONE = new KeyMemory(0, 0);

  /** With many slots, tasks wait for each other rather than read the hash files for fewer rows. */
  private static final int SMALL_WINDOW_ROWS = 512 << 10;

  /**
   * Plans the memory for the keys of a task's rows.
   *
   * @param shareBytes what the whole task should take. A third of it may go to the window
   * @param knownKeys how many keys the partition has already
   */
  public static KeyMemory of(long shareBytes, long rows, long knownKeys) {
    long fitting = Math.max(SMALL_WINDOW_ROWS, shareBytes / 3 / KeyWindow.BYTES_PER_ROW);
    int windowRows = Math.toIntExact(Math.min(rows, fitting));
    return new KeyMemory(
        windowRows,
        (long) windowRows * KeyWindow.BYTES_PER_ROW + HashStore.heapBytes(knownKeys + rows));
  }
}
