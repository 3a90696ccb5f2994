package dev.hivespeedy.api.internal;

import java.util.List;

/**
 * The settings that need no restart, and how the operator learns that they are in force: it gives
 * them an id in the mounted file, which the watcher and the ingest job hand back.
 */
public final class LiveSettings {
  /** Fields of the spec. */
  public static final List<String> FIELDS =
      List.of("startFrom", "lateFiles", "badData", "rebuilds", "latencyObjective");

  /** The annotation in the mounted file, and the accumulator of the ingest job. */
  public static final String ID = "hivespeedy.dev/settings";

  private LiveSettings() {}
}
