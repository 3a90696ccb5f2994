package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.Epoch;
import dev.hivespeedy.ledger.Follower;
import dev.hivespeedy.ledger.Origin;
import dev.hivespeedy.ledger.Storage;
import java.util.List;

/** What the planners of all periods share. */
record Planning(
    Storage storage,
    Origin origin,
    Follower follower,
    Sweeper sweeper,
    Readings readings,
    Epoch epoch,
    Mode mode,
    Output output) {

  void checkNewest() {
    storage.ledger().epochs().checkNewest(epoch);
  }

  /** The rest of the job. */
  interface Output {
    void read(List<WorkItem> items);

    void order(Directive.Order order);

    /** A notification told of a raw file that was known already. */
    void repeated();
  }
}
