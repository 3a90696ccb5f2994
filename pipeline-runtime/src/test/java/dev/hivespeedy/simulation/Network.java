package dev.hivespeedy.simulation;

/** What lies between a process and the bucket, and where faults strike. */
interface Network {
  Network SOUND = (from, call, effect) -> effect.run();

  /** Returning tells the process that {@code effect} has run. */
  void carry(Actor from, Call call, Runnable effect);
}
