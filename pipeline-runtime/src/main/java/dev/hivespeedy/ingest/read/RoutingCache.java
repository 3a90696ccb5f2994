package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.table.Table;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Caches each build's {@link Routing}, which comes from the build's start record in the ledger. Not
 * thread-safe.
 */
final class RoutingCache {
  private final Ledger ledger;
  private final Table table;
  private final Map<BuildId, Routing> known = new HashMap<>();

  RoutingCache(Ledger ledger, Table table) {
    this.ledger = ledger;
    this.table = table;
  }

  /** Returns nothing if the ledger no longer has the build. */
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
