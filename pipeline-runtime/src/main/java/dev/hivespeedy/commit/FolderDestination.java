package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.Existing;
import dev.hivespeedy.ledger.Hold;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Revision;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.Verdict.Commit;
import java.util.Optional;

/** A Hive table, whose readers take every file in a partition's folder. */
record FolderDestination(
    Storage storage, PeriodLedger ledger, String folder, Optional<Registrar> registrar)
    implements Destination {
  @Override
  public Contents read() {
    return FolderContents.read(storage.table(), folder, ledger);
  }

  @Override
  public Optional<Hold> objection(Commit commit) {
    return registrar.flatMap(it -> it.objection(commit));
  }

  @Override
  public Optional<Refusal> beforeMarker(Commit commit) {
    Publisher.remove(
        storage,
        commit.remove(),
        commit.removeForeign().stream()
            .filter(key -> !key.equals(Places.success(folder)))
            .toList());
    return registrar.flatMap(it -> it.register(commit));
  }

  @Override
  public Optional<Refusal> afterMarker(Commit commit) {
    return Optional.empty();
  }

  @Override
  public boolean mend(Existing existing, Revision revision) {
    return registrar.orElseThrow().mend(existing, revision);
  }
}
