package dev.hivespeedy.e2e.faults;

import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.e2e.servers.Proxy.Request;
import dev.hivespeedy.e2e.servers.ProxyAction;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One process, and what the proxy does to its requests. */
final class Actor {
  private final String name;
  private final Speedy speedy;
  private final Predicate<Request> endOfStart;
  private volatile boolean started;
  private volatile @Nullable Trap trap;
  private volatile @Nullable Spell spell;
  private boolean frozen;

  Actor(String name, Speedy speedy, Predicate<Request> endOfStart) {
    this.name = name;
    this.speedy = speedy;
    this.endOfStart = endOfStart;
  }

  String name() {
    return name;
  }

  Speedy speedy() {
    return speedy;
  }

  ProxyAction intercept(Request request) {
    if (endOfStart.test(request)) {
      started = true;
    }
    Activity activity = Activity.of(request);
    Trap set = trap;
    Spell before = spell;
    boolean trapped = set != null && set.holds(activity);
    Spell now = spell;
    return now == null ? new ProxyAction.Pass() : now.next(activity, trapped && now != before);
  }

  /** Fails if the process ends first, or if it is stuck. */
  void awaitThat(String what, Callable<Boolean> condition) {
    await(name + ": " + what)
        .atMost(Duration.ofMinutes(4))
        .pollInterval(Duration.ofMillis(50))
        .failFast(name + " has ended", () -> !speedy.isAlive())
        .until(condition);
  }

  void awaitStart() {
    awaitThat("the end of its start", () -> started);
  }

  Trap setTrap(Activity activity, int skip) {
    var set = new Trap(activity, skip);
    trap = set;
    return set;
  }

  void cast(Spell next) {
    spell = next;
  }

  void freeze() throws IOException, InterruptedException {
    speedy.signal("STOP");
    frozen = true;
  }

  /** The request in its trap goes on only now, as if the process had frozen just before it. */
  void wake() throws IOException, InterruptedException {
    if (frozen) {
      frozen = false;
      speedy.signal("CONT");
      release();
    }
  }

  /** The request in its trap still arrives. */
  void kill() {
    speedy.close();
    frozen = false;
    release();
  }

  /** Lets the request in its trap go on, unless the process is frozen. */
  void release() {
    Trap set = trap;
    if (set != null && !frozen) {
      set.release();
    }
  }
}
