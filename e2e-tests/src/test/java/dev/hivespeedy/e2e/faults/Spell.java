package dev.hivespeedy.e2e.faults;

import dev.hivespeedy.e2e.servers.ProxyAction;
import java.util.List;
import java.util.Random;

/**
 * A time in which many of a process's requests go wrong. It takes the trapped one, and so many
 * more.
 */
final class Spell {
  private final List<ProxyAction> actions;
  private final Random random;
  private int left;

  Spell(int length, Random random, ProxyAction... actions) {
    this.left = length;
    this.random = random;
    this.actions = List.of(actions);
  }

  /** Polls are most of all requests, and are seldom picked lest they use the spell up. */
  synchronized ProxyAction next(Activity activity, boolean trapped) {
    if (!trapped) {
      if (left == 0 || random.nextInt(activity == Activity.POLLING ? 30 : 2) > 0) {
        return new ProxyAction.Pass();
      }
      left--;
    }
    return actions.get(random.nextInt(actions.size()));
  }
}
