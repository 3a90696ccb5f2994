package dev.hivespeedy.status;

import java.util.Locale;

/** Where work can pile up on its way to the table. */
public enum BacklogStage {
  /** Raw files that were found and are not read yet. */
  READ,
  /** Staged files that are not converted yet. */
  CONVERT,
  /** Chunks of a sealed build, until the files that they become are in the table. */
  COMMIT;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
