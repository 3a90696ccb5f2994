package dev.hivespeedy.memory;

import java.util.Optional;

/** The heap cannot hold a piece of work. The message says which size to give, and where. */
public final class HeapTooSmallException extends RuntimeException {
  private static final long MIB = 1 << 20;

  /** The heap in which all limits of docs/values.md hold. */
  private static final long DOCUMENTED_HEAP_MIB = 512;

  /** What Flink takes from a TaskManager's memory for other uses than the heap, at the least. */
  private static final long FLINK_OVERHEAD_MIB = 768;

  /** The size to give leaves the work at most half of the heap. */
  HeapTooSmallException(long heapBytes, long workBytes, String work) {
    super(message(heapBytes, 2 * workBytes, work));
  }

  /**
   * Explains a failure, if it says that the heap has run out. How much the work lacked is unknown,
   * so the size to give is twice the present one.
   *
   * @param work completes the sentence "The heap is too small for ..."
   */
  public static Optional<HeapTooSmallException> explain(Throwable failure, String work) {
    String message = String.valueOf(failure.getMessage());
    // The JVM throws the same error when it lacks threads, metaspace or direct memory.
    if (!(failure instanceof OutOfMemoryError)
        || !(message.contains("heap space") || message.contains("GC overhead"))) {
      return Optional.empty();
    }
    long heap = Runtime.getRuntime().maxMemory();
    var explained = new HeapTooSmallException(heap, heap, work);
    explained.initCause(failure);
    return Optional.of(explained);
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
