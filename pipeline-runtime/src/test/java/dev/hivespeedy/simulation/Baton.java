package dev.hivespeedy.simulation;

import dev.hivespeedy.store.Parallel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/**
 * Lets a step stand still in the middle of a call while other steps run. That takes threads, but
 * only the one with the baton runs, so the order of events is still the seed's alone.
 */
final class Baton {
  private static final Executor THREADS =
      Executors.newCachedThreadPool(
          task -> {
            var thread = new Thread(task);
            thread.setDaemon(true);
            return thread;
          });

  private final BooleanSupplier step;
  private final CompletableFuture<Boolean> finished = new CompletableFuture<>();
  private final Map<Actor, Semaphore> frozen = new LinkedHashMap<>();
  private Semaphore next;

  /** {@code step} returns false at the end, when nobody may be frozen. */
  Baton(BooleanSupplier step) {
    this.step = step;
  }

  void run() {
    try {
      THREADS.execute(this::carry);
      Parallel.await(finished);
    } finally {
      frozen.keySet().forEach(Actor::kill);
      frozen.values().forEach(Semaphore::release);
    }
  }

  List<Actor> frozen() {
    return List.copyOf(frozen.keySet());
  }

  /** Called from inside the actor's step. Returns when it is woken. */
  void freeze(Actor actor) {
    var woken = new Semaphore(0);
    frozen.put(actor, woken);
    THREADS.execute(this::carry);
    woken.acquireUninterruptibly();
  }

  /** The actor goes on as soon as the current step ends. */
  void wake(Actor actor) {
    next = frozen.remove(actor);
  }

  private void carry() {
    try {
      while (!finished.isDone() && step.getAsBoolean()) {
        if (next != null) {
          Semaphore woken = next;
          next = null;
          woken.release();
          return;
        }
      }
      finished.complete(true);
    } catch (RuntimeException | Error e) {
      finished.completeExceptionally(e);
    }
  }
}
