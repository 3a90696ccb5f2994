package dev.hivespeedy.memory;

/** The heap cannot hold a piece of work. The message says which size to give, and where. */
public final class HeapTooSmallException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final long MIB = 1 << 20;

  /** The heap in which all limits of docs/values.md hold. */
  private static final long DOCUMENTED_HEAP_MIB = 512;

  /** What Flink takes from a TaskManager's memory for other uses than the heap, at the least. */
  private static final long FLINK_OVERHEAD_MIB = 768;

  /** The size to give leaves the work at most half of the heap. */
  HeapTooSmallException(long heapBytes, long workBytes, String work) {
    super(message(heapBytes, 2 * workBytes, work));
  }

  /** For work that has run out of memory. How much it lacked is unknown, so the heap is doubled. */
  public HeapTooSmallException(OutOfMemoryError cause, String work) {
    super(message(Runtime.getRuntime().maxMemory(), 2 * Runtime.getRuntime().maxMemory(), work));
    initCause(cause);
  }

  private static String message(long heapBytes, long wantedBytes, String work) {
    long heap = Math.max(DOCUMENTED_HEAP_MIB, roundUp(wantedBytes / MIB, 256));
    // In a large TaskManager, Flink's network and JVM overhead grow to a tenth each.
    long taskManager = roundUp(FLINK_OVERHEAD_MIB + heap + heap / 4, 512);
    return ("The Java heap of %d MiB is too small for %s. Give it %d MiB: set"
            + " SPEEDY_JAVA_OPTS=-Xmx%dm for the speedy command, or on Kubernetes set the job's"
            + " flink.ingest.memory or flink.convert.memory to %dMi.")
        .formatted(heapBytes / MIB, work, heap, heap, taskManager);
  }

  private static long roundUp(long value, long step) {
    return (value + step - 1) / step * step;
  }
}
