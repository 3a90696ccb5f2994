package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.lifecycle.Savepoints;
import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.operator.status.Statuses;

/** One pass over a table: observe, decide, act, report. */
record ReconcilePass(
    Observer observer,
    Decider decider,
    Children children,
    ImageCheck check,
    PolicyUpkeep policy,
    JobRemover remover,
    Reporter reporter) {
  private static final ConditionState DELETING =
      new ConditionState(
          Reason.DELETING, "The jobs are being stopped. The table and its ledger stay.");

  /** Returns true if another pass should follow soon. For an idle table it sends no request. */
  boolean run(TableResource cached) {
    // Observe before validating, so that a bad edit does not freeze the status of the periods.
    ObservedTable fromCache = observer.fromCache(cached);
    try {
      PlanWrites writes = decider.decide(cached, fromCache);
      if (writes.isEmpty() && !policy.hasUnwanted(cached)) {
        return writes.isUnderWay();
      }
    } catch (RefusedException e) {
      if (Statuses.refused(fromCache, cached.objective(), e.condition()).equals(fromCache.status())
          && !policy.isDueWhileRefused(cached, fromCache)) {
        return e.mayEndByItself();
      }
    }
    return observer.latest(cached).map(this::act).orElse(false);
  }

  private boolean act(TableResource table) {
    ObservedTable observed = observer.fromApiServer(table);
    policy.deleteUnwanted(table);
    try {
      PlanWrites writes = decideOrEndCheck(table, observed);
      check.require(writes.pipeline());
      children.apply(table, writes.toApply());
      check.cleanUp(table, observed);
      for (ObservedJob job : writes.toRemove()) {
        remover.removeForRestart(table, job, observed.now());
      }
      for (ObservedJob job : observed.jobs()) {
        remover.dispose(table, job, Savepoints.of(writes.pipeline(), observed, job).surplus());
        reporter.recordEvents(table, writes.plan().step(job.job()).events());
      }
      reporter.report(table, observed, writes.status());
      return writes.isUnderWay();
    } catch (RefusedException e) {
      policy.applyWhileRefused(table, observed);
      reporter.report(
          table, observed, Statuses.refused(observed, table.objective(), e.condition()));
      return e.mayEndByItself();
    }
  }

  /** A spec that the operator refuses has replaced the one that a pod may still be checking. */
  private PlanWrites decideOrEndCheck(TableResource table, ObservedTable observed)
      throws RefusedException {
    try {
      return decider.decide(table, observed);
    } catch (RefusedException e) {
      check.cleanUp(table, observed);
      throw e;
    }
  }

  /** Runs a pass for a table that is being deleted. Returns true once its children are gone. */
  boolean cleanUp(TableResource table) {
    ObservedTable observed = observer.fromApiServer(table);
    ConditionState progress = DELETING;
    try {
      if (remover.removeAll(table, observed)) {
        decider.forget(table);
        return true;
      }
    } catch (RefusedException e) {
      progress = e.condition();
    }
    reporter.report(table, observed, Statuses.refused(observed, table.objective(), progress));
    return false;
  }
}
