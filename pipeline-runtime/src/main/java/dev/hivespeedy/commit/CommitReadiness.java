package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.Hold;

/** What the {@link CommitRules} says of a period. */
sealed interface CommitReadiness {

  /** Publish this. */
  record Publish(Commit commit) implements CommitReadiness {}

  /** A person must act. */
  record Held(Hold hold) implements CommitReadiness {}

  /** The build is wrong, and another will be right. */
  record Doubt(String reason) implements CommitReadiness {}

  /** Nothing is to be done, and nothing is in the way. */
  record Wait() implements CommitReadiness {}
}
