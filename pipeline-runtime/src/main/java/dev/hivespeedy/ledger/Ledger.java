package dev.hivespeedy.ledger;

import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** The ledger of one table. It keeps nothing in memory. */
public final class Ledger {
  private static final String ROOT = Table.WORK_FOLDER + "/ledger/";
  private static final String PERIODS = ROOT + "periods/";
  private static final String BUILDS = ROOT + "builds/";

  private final Store store;
  private final Parallel parallel;
  private final Records<Origin> origin;
  private final Records<Epoch> epochs;

  public Ledger(Store tableStore, Parallel parallel) {
    this.store = tableStore;
    this.parallel = parallel;
    this.origin = new Records<>(store, ROOT + "origin/", Origin.class, parallel);
    this.epochs = new Records<>(store, ROOT + "epochs/", Epoch.class, parallel);
  }

  /** How the table began, which is now if it had not. */
  public Origin origin(Table table, Instant now) {
    Origin begun = origin.get(1).orElseGet(() -> origin.put(1, Origin.of(table, now)));
    check(begun, table);
    return begun;
  }

  /** Makes the caller the newest ingest job of the table. */
  public Epoch takeEpoch(Table table, Instant now) {
    while (true) {
      Optional<Epoch> last = newestEpoch();
      last.ifPresent(epoch -> check(epoch, table));
      int number = last.map(Epoch::number).orElse(0) + 1;
      var ours = new Epoch(number, UUID.randomUUID(), table.pipeline(), now);
      if (epochs.put(number, ours).equals(ours)) {
        return ours;
      }
    }
  }

  /** Refuses a resource that is not the one this table was begun with. */
  public void checkOwner(Table table) {
    newestEpoch().ifPresent(epoch -> check(epoch, table));
    origin.get(1).ifPresent(begun -> check(begun, table));
  }

  public boolean isNewest(int epoch) {
    return !epochs.exists(epoch + 1);
  }

  /** Stops the caller if another ingest job has started since it did. */
  public void checkNewest(Epoch epoch) {
    if (!isNewest(epoch.number())) {
      throw new LedgerException(
          "Another run of %s has taken over %s, so this one stops. Run one at a time."
              .formatted(epoch.pipeline(), store.location()),
          null);
    }
  }

  /** Every period that has a verdict or a note. The cost grows with the table's age. */
  public List<Period> periods() {
    return store.folders(PERIODS).stream().map(Period::parse).toList();
  }

  /**
   * The builds that still have a folder. Clean-up keeps a period's newest until the period is past
   * its horizon, which makes this the index of all periods that need any attention.
   */
  public List<BuildId> builds() {
    return store.folders(BUILDS).stream().map(BuildId::parse).toList();
  }

  /** Reads a period as it is now. */
  public PeriodLedger period(Period period) {
    var ledger = new PeriodLedger(this, period);
    ledger.refresh();
    return ledger;
  }

  public BuildLedger build(BuildId id) {
    return new BuildLedger(store, BUILDS + id + "/", parallel);
  }

  <T> Records<T> records(Period period, String name, Class<T> type) {
    return new Records<>(store, PERIODS + period + "/" + name + "/", type, parallel);
  }

  Parallel parallel() {
    return parallel;
  }

  private Optional<Epoch> newestEpoch() {
    int count = epochs.count();
    return count == 0 ? Optional.empty() : epochs.get(count);
  }

  private void check(Epoch epoch, Table table) {
    if (!epoch.pipeline().equals(table.pipeline())) {
      throw new LedgerException(
          ("%s belongs to the pipeline %s, not to %s. Choose another table.location, or hand the"
                  + " table over: stop %2$s and delete the folder %s.")
              .formatted(
                  store.location(),
                  epoch.pipeline(),
                  table.pipeline(),
                  store.location().describe(epochs.folder())),
          null);
    }
  }

  private void check(Origin begun, Table table) {
    if (!begun.fits(table)) {
      throw new LedgerException(
          ("%s was begun with another format, serde or partitioning (see %s). Put them back, or"
                  + " choose another table.location.")
              .formatted(store.location(), store.location().describe(origin.key(1))),
          null);
    }
  }
}
