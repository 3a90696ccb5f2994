package dev.hivespeedy.e2e.servers;

/** Ends the processes that tests have started. */
public final class ChildProcesses {
  private ChildProcesses() {}

  /** Ends a process as {@code kill -9} does, and waits for that. It may have ended long ago. */
  public static void kill(Process process) {
    // The id of a process that has ended may be in use again, and onExit would wait for its new
    // owner.
    if (process.isAlive()) {
      process.destroyForcibly().onExit().join();
    }
  }
}
