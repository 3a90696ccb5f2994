package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.row.RowPlan;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.udf.HiveFunctions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Caches each build's {@link RowPlan}, which comes from the build's start record in the ledger. Not
 * thread-safe.
 */
final class PlanCache {
  private final Ledger ledger;
  private final Table table;
  private final Map<BuildId, RowPlan> known = new HashMap<>();
  private final Map<RowPlan, RowPlan.Compiled> compiled = new HashMap<>();

  PlanCache(Ledger ledger, Table table) {
    this.ledger = ledger;
    this.table = table;
  }

  /** Returns nothing if the ledger no longer has the build. */
  Optional<RowPlan> of(BuildId id) {
    if (!known.containsKey(id)) {
      ledger
          .build(id)
          .readStart()
          .ifPresent(
              build -> known.put(id, RowPlan.of(build.encoding(), ledger.rulesOf(build, table))));
    }
    return Optional.ofNullable(known.get(id));
  }

  /** Throws as {@link RowPlan#compile} does. */
  RowPlan.Compiled compile(RowPlan plan) {
    if (!compiled.containsKey(plan)) {
      compiled.keySet().retainAll(known.values());
      compiled.put(plan, plan.compile(HiveFunctions::ofThisProcess));
    }
    return compiled.get(plan);
  }

  /** Frees the values that compiled expressions keep of their last row. */
  void discardCompiled() {
    compiled.clear();
  }

  void forget(BuildId id) {
    known.remove(id);
  }
}
