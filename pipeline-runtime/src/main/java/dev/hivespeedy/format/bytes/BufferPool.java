package dev.hivespeedy.format.bytes;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/**
 * Large buffers between two uses. Fresh memory must be zeroed and is in no cache, which costs as
 * much as parsing what goes into it. The collector may take the spares. Thread-safe.
 */
public final class BufferPool<T> {
  private static final int MOST = 4;

  private final Deque<SoftReference<T>> spares = new ArrayDeque<>();

  /** The one that was given back last, or else a new one. */
  public synchronized T take(Supplier<T> fresh) {
    while (!spares.isEmpty()) {
      T spare = spares.pop().get();
      if (spare != null) {
        return spare;
      }
    }
    return fresh.get();
  }

  /** The caller must not use it any more. */
  public synchronized void giveBack(T spare) {
    if (spares.size() < MOST) {
      spares.push(new SoftReference<>(spare));
    }
  }
}
