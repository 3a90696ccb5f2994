package dev.hivespeedy.format.bytes;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/**
 * Keeps a few large buffers for reuse, because zeroing new memory costs as much as parsing what
 * goes into it. Thread-safe.
 *
 * <p>The pool needs no part of the memory budget: it holds soft references, which the garbage
 * collector clears before the heap runs out.
 */
public final class BufferPool<T> {
  private static final int MAX_IDLE = 4;

  private final Deque<SoftReference<T>> idle = new ArrayDeque<>();

  /** Returns the buffer that was given back last, or else a new one. */
  public synchronized T take(Supplier<T> fresh) {
    while (!idle.isEmpty()) {
      T buffer = idle.pop().get();
      if (buffer != null) {
        return buffer;
      }
    }
    return fresh.get();
  }

  /** The caller must not use the buffer afterwards. */
  public synchronized void giveBack(T buffer) {
    if (idle.size() < MAX_IDLE) {
      idle.push(new SoftReference<>(buffer));
    }
  }
}
