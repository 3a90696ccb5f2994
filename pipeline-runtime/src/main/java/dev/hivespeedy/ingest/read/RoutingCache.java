package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The routing of each build that a reader has files for, from the ledger. One thread. */
final class RoutingCache {
  private final Ledger ledger;
  private final Table table;
  private final Map<BuildId, Routing> known = new HashMap<>();

  RoutingCache(Ledger ledger, Table table) {
    this.ledger = ledger;
    this.table = table;
  }

  /** Empty if the ledger no longer has the build. */
  Optional<Routing> of(BuildId id) {
    if (!known.containsKey(id)) {
      ledger
          .build(id)
          .readStart()
          .ifPresent(
              build -> known.put(id, Routing.of(build.encoding(), ledger.rulesOf(build, table))));
    }
    return Optional.ofNullable(known.get(id));
  }

  void forget(BuildId id) {
    known.remove(id);
  }
}
