package dev.hivespeedy.sql.pattern;

import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Runs a search on a thread whose stack holds the frames that {@link MeteredText} allows, even if
 * none of them is compiled. One runs at a time, which bounds the memory.
 */
final class DeepStack {
  private static final long BYTES = 128L << 20;

  private DeepStack() {}

  /** Gives the task's result, or throws what the task threw. */
  static synchronized <T> T run(Supplier<T> task) {
    try {
      return CompletableFuture.supplyAsync(
              task, work -> new Thread(null, work, "deep-regex", BYTES).start())
          .join();
    } catch (CompletionException e) {
      throw ExceptionUtils.asRuntimeException(Objects.requireNonNullElse(e.getCause(), e));
    }
  }
}
