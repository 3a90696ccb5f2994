package dev.hivespeedy.memory;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * The part of the heap that all slots of a process share. Work reserves an estimate of what it will
 * allocate, and is served in the order of asking. Thread-safe.
 *
 * <p>A request for more than the total gets all of it, and so runs alone. A thread must close its
 * reservation before it waits for another; waiting while it holds one can deadlock.
 */
public final class SharedMemory {
  /** What Flink and the libraries hold in an idle process. */
  static final long IDLE_PROCESS_BYTES = 64 << 20;

  /** A semaphore counts in an int, which could not hold the bytes of a large heap. */
  private static final int PERMIT_BYTES = 1 << 10;

  private final long heapBytes;
  private final int totalPermits;
  private final Semaphore free;

  /**
   * Memory that is set aside until it is closed. Closing it again does nothing. Not thread-safe.
   */
  public final class Reservation implements AutoCloseable {
    private int permits;

    private Reservation(int permits) {
      this.permits = permits;
    }

    @Override
    public void close() {
      free.release(permits);
      permits = 0;
    }
  }

  public SharedMemory(long heapBytes, long totalBytes) {
    this.heapBytes = heapBytes;
    totalPermits = (int) Math.min(Integer.MAX_VALUE, totalBytes / PERMIT_BYTES);
    free = new Semaphore(totalPermits, /* fair= */ true);
  }

  public long totalBytes() {
    return (long) totalPermits * PERMIT_BYTES;
  }

  public long freeBytes() {
    return (long) free.availablePermits() * PERMIT_BYTES;
  }

  /** Waits until the memory is free. */
  public Reservation reserve(long bytes) {
    return tryReserve(bytes, Duration.ofNanos(Long.MAX_VALUE)).orElseThrow();
  }

  /** Returns nothing if the memory does not become free within the timeout. */
  public Optional<Reservation> tryReserve(long bytes, Duration timeout) {
    int permits = (int) Math.min(totalPermits, bytes / PERMIT_BYTES + 1);
    try {
      return free.tryAcquire(permits, timeout.toNanos(), TimeUnit.NANOSECONDS)
          ? Optional.of(new Reservation(permits))
          : Optional.empty();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }

  /**
   * Checks that work of this size could run even if it were alone in the process.
   *
   * @param work completes the sentence "The heap is too small for ..."
   * @throws HeapTooSmallException if it could not
   */
  public void requireHeapFor(long bytes, String work) {
    if (IDLE_PROCESS_BYTES + bytes > heapBytes) {
      throw new HeapTooSmallException(heapBytes, bytes, work);
    }
  }
}
