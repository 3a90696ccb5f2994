package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.Epoch;
import dev.hivespeedy.ledger.Follower;
import dev.hivespeedy.ledger.Ledger;
import java.util.List;

/** What the planners of all periods share. */
record Planning(
    Ledger ledger, Follower follower, Sweeper sweeper, Epoch epoch, Mode mode, Output output) {

  /** The rest of the job. */
  interface Output {
    void read(List<WorkItem> items);

    void order(Directive.Order order);
  }
}
