package dev.hivespeedy.ledger;

import org.jspecify.annotations.Nullable;

/** The ledger's state forbids going on, and trying again will not change that. */
public class LedgerException extends RuntimeException {
  public LedgerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /**
   * A newer release wrote a record or a file. That is no damage, so nothing may be dropped or held
   * for it.
   */
  public static final class NewerFormat extends LedgerException {
    public NewerFormat(String what, int found, int known) {
      super(
          "%s has format version %d, but this release reads up to %d. Use a newer release."
              .formatted(what, found, known),
          null);
    }
  }

  /** A record is missing or unreadable. That concerns its period, and no other. */
  public static final class Damaged extends LedgerException {
    Damaged(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
