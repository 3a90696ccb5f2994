package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.ledger.model.HashFile;
import org.jspecify.annotations.Nullable;

/** A hash file is missing, or does not hold the bytes that the ledger describes. */
public final class UnusableHashFile extends RuntimeException {
  private final String key;

  UnusableHashFile(HashFile file, @Nullable String why) {
    super(why);
    key = file.key();
  }

  /** The file's key in the work store. */
  public String key() {
    return key;
  }
}
