package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.Hold;

/** What the {@link CommitRules} have decided for a period. */
sealed interface CommitReadiness {

  /** The commit may be put into the ledger and published. */
  record Publish(Commit commit) implements CommitReadiness {}

  /** The period cannot be committed until a person acts. */
  record Held(Hold hold) implements CommitReadiness {}

  /** The build cannot be trusted, so it must be dropped and another begun. */
  record BuildInvalidated(String reason) implements CommitReadiness {}

  /** There is nothing to commit yet, and no reason for a hold. */
  record Wait() implements CommitReadiness {}
}
