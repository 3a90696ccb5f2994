package dev.hivespeedy.ledger;

import org.jspecify.annotations.Nullable;

/** The ledger forbids going on, and trying again will not change that. */
public final class LedgerException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  LedgerException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
