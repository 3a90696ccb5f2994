package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import org.jspecify.annotations.Nullable;

/** A staged file is missing, or does not hold what the ledger describes. */
final class UnusableStagedFile extends RuntimeException {
  private final String key;

  UnusableStagedFile(FileStaged file, @Nullable String why) {
    super(why);
    key = file.key();
  }

  /** The file's key in the staging store. */
  String key() {
    return key;
  }
}
