package dev.hivespeedy.ledger;

import org.jspecify.annotations.Nullable;

/** The ledger forbids going on, and trying again will not change that. */
public class LedgerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LedgerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** A record is missing or unreadable. That concerns its period, and no other. */
  public static final class Damaged extends LedgerException {
    private static final long serialVersionUID = 1L;

    Damaged(String message, @Nullable Throwable cause) {
      super(message, cause);
    }
  }
}
