package dev.hivespeedy.cli.rows;

import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.table.Period;
import java.util.Optional;

/** A period has no rows to read, because it is not committed. */
public final class NotCommittedException extends RuntimeException {
  private final boolean held;

  public NotCommittedException(Period period, Optional<Hold> hold) {
    super(period + " is not committed. " + hold.map(Hold::message).orElse("See `speedy status`."));
    this.held = hold.isPresent();
  }

  public boolean isHeld() {
    return held;
  }
}
