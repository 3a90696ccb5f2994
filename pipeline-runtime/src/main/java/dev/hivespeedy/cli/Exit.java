package dev.hivespeedy.cli;

/** The exit statuses. */
final class Exit {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int USAGE = 2;

  /** A period is Held, or an audit found a difference. */
  static final int ATTENTION = 3;

  private Exit() {}
}
