package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.BuildVerdict;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.pipeline.PeriodLogger;
import java.util.Optional;

/** Drops one period's builds. Only the newest epoch may. */
record Drops(Planning planning, PeriodLedger ledger, BuildRules rules) {
  private static final PeriodLogger LOG = PeriodLogger.of(Drops.class);

  void drop(int build, String reason) {
    planning.checkNewest();
    int number = ledger.history().nextVerdict();
    ledger.refresh(); // For the newest receipts. If a verdict has come meanwhile, it stands.
    Optional<LiveBuild> live = ledger.live();
    var drop =
        new BuildVerdict.Drop(
            number,
            build,
            reason,
            live.flatMap(dropped -> dropped.work().doubt()).isPresent(),
            live.map(dropped -> RequiredRawFiles.after(dropped, rules))
                .orElse(ledger.history().owed()),
            planning.epoch().number(),
            rules.now());
    if (ledger.decide(drop)) {
      LOG.warn(
          ledger.period(), "Dropped build {}: {}", new BuildId(ledger.period(), build), reason);
    }
  }

  /**
   * Drops a build that has lost records and, for a rebuild, those whose period has lost its own.
   * False if there is none.
   */
  boolean dropRemains() {
    int next = ledger.nextBuild().number();
    int newest =
        planning.follower().builds(ledger.period()).stream()
            .mapToInt(BuildId::number)
            .max()
            .orElse(next);
    if (newest > next && !rules.scope().rebuilds().isEmpty()) {
      drop(newest, "the ledger has lost the builds before it");
      return true;
    }
    Optional<String> damage = ledger.buildDamage();
    damage.ifPresent(reason -> drop(next, reason));
    return damage.isPresent();
  }
}
