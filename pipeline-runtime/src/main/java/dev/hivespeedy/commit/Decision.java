package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.Hold;
import dev.hivespeedy.ledger.Verdict.Commit;

/** What the {@link Judge} says of a period. */
sealed interface Decision {

  /** Publish this. */
  record Publish(Commit commit) implements Decision {}

  /** A person must act. */
  record Held(Hold hold) implements Decision {}

  /** The build is wrong, and another will be right. */
  record Doubt(String reason) implements Decision {}

  /** Nothing is to be done, and nothing is in the way. */
  record Wait() implements Decision {}
}
