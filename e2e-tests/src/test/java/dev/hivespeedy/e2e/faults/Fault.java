package dev.hivespeedy.e2e.faults;

/** The kinds of fault, each with its share of a run of 200. */
enum Fault {
  KILL(22, Target.RESTART),
  STATE_DELETED(6, Target.RESTART),
  OLD_SAVEPOINT(7, Target.RESTART),
  RESCALE(7, Target.RESTART),
  /** A second run of the same name starts, and the first must stop. */
  TAKEOVER(4, Target.RESTART),
  /** The same while the first is frozen. It wakes a few faults later. */
  FROZEN_TAKEOVER(4, Target.RESTART),
  /** A run of another name starts, and must be refused. */
  OTHER_NAME(2, Target.PIPELINE),
  FREEZE(22, Target.PIPELINE),
  /** An answer that no retry follows, so that a task fails. */
  REFUSAL(8, Target.PIPELINE),
  SLOW_DOWNS(20, Target.PIPELINE),
  RESETS(20, Target.PIPELINE),
  LOST_REPLIES(26, Target.PIPELINE),
  NOTIFICATIONS_DROPPED(10, Target.PIPELINE),
  NOTIFICATIONS_TRIPLED(10, Target.PIPELINE),
  NOTIFICATIONS_REORDERED(10, Target.PIPELINE),
  WATCHER_KILL(8, Target.WATCHER),
  /** It wakes a few faults later, when the other watcher has moved on. */
  WATCHER_FREEZE(14, Target.WATCHER);

  enum Target {
    /** {@code speedy run}, which another process of it then follows. */
    RESTART,
    /** {@code speedy run}, which must go on. */
    PIPELINE,
    /** The second watcher, {@code speedy watch}. */
    WATCHER
  }

  final int share;
  final Target target;

  Fault(int share, Target target) {
    this.share = share;
    this.target = target;
  }
}
