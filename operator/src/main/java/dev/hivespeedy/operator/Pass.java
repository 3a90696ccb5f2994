package dev.hivespeedy.operator;

import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.Move;
import dev.hivespeedy.operator.desired.Pipeline;
import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.lifecycle.Plan;
import dev.hivespeedy.operator.lifecycle.Savepoints;
import dev.hivespeedy.operator.observed.Finding;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.operator.observed.Seen;
import dev.hivespeedy.operator.observed.SeenJob;
import dev.hivespeedy.operator.status.Statuses;
import dev.hivespeedy.table.InvalidTableException;
import java.util.List;
import java.util.Optional;

/** One pass over a table: observe, validate, decide, act, report. */
record Pass(
    PipelineDefaults defaults,
    Observer observer,
    Claims claims,
    Turns turns,
    Remover remover,
    Reporter reporter) {
  private static final Finding DELETING =
      new Finding(Reason.DELETING, "The jobs are being stopped. The table and its ledger stay.");

  /** True if the table should be looked at again soon. At rest it costs no request. */
  boolean run(TableResource cached, boolean flinkInstalled) {
    // Observing comes first, so that a bad edit does not freeze the status of the periods.
    Seen glance = observer.glance(cached);
    try {
      Work work = decide(cached, glance, flinkInstalled);
      if (toApply(cached, work).isEmpty()
          && work.toRemove().isEmpty()
          && work.status().equals(glance.status())) {
        return work.isUnderWay();
      }
    } catch (RefusedException e) {
      if (Statuses.refused(glance, e.finding()).equals(glance.status())) {
        return e.mayPass();
      }
    }
    return Optional.ofNullable(observer.client().resource(cached).get())
        .filter(
            table ->
                !table.isMarkedForDeletion()
                    && table.getMetadata().getUid().equals(cached.getMetadata().getUid()))
        .map(table -> act(table, flinkInstalled))
        .orElse(false);
  }

  /** For a table that is being deleted. True once it may go. */
  boolean end(TableResource table) {
    Seen seen = observer.look(table);
    // kubectl delete --cascade=orphan asks for the jobs to be left running. The garbage collector
    // first disowns them, and then takes its finalizer off.
    boolean orphaned =
        table.hasFinalizer("orphan")
            || seen.jobs().stream()
                .flatMap(job -> job.deployment().stream())
                .anyMatch(live -> live.object().getMetadata().getOwnerReferences().isEmpty());
    if (orphaned || remover.removeAll(table, seen)) {
      claims.release(table);
      turns.giveBack(table);
      return true;
    }
    reporter.report(table, seen, Statuses.refused(seen, DELETING));
    return false;
  }

  private boolean act(TableResource table, boolean flinkInstalled) {
    Seen seen = observer.look(table);
    try {
      Work work = decide(table, seen, flinkInstalled);
      observer.children().apply(table, toApply(table, work));
      work.toRemove().forEach(job -> remover.remove(table, job, seen.now()));
      for (SeenJob job : seen.jobs()) {
        reporter.tell(table, work.plan().step(job.job()).notices());
        Savepoints.of(work.pipeline(), seen, job)
            .surplus()
            .forEach(savepoint -> observer.probes().dispose(table, job.job(), savepoint));
      }
      reporter.report(table, seen, work.status());
      return work.isUnderWay();
    } catch (RefusedException e) {
      turns.giveBack(table);
      reporter.report(table, seen, Statuses.refused(seen, e.finding()));
      return e.mayPass();
    }
  }

  private Work decide(TableResource table, Seen seen, boolean flinkInstalled)
      throws RefusedException {
    Pipeline pipeline = validate(table);
    claims.claim(table);
    if (!flinkInstalled) {
      throw new RefusedException(
          Reason.FLINK_OPERATOR_MISSING,
          "This cluster has no FlinkDeployment resource. Install the Flink Kubernetes Operator, 1.7 or later.");
    }
    Plan plan = Plan.of(pipeline, seen, () -> turns.take(table));
    if (plan.moves().noneMatch(move -> move.kind() == Move.Kind.ROLLOUT)) {
      turns.giveBack(table);
    }
    return new Work(pipeline, seen, plan);
  }

  private Pipeline validate(TableResource table) throws RefusedException {
    try {
      return Pipeline.of(table, table.getSpec(), defaults);
    } catch (InvalidTableException e) {
      throw new RefusedException(
          Reason.INVALID_SPEC,
          "Nothing is started or changed until these are fixed:\n" + e.getMessage());
    }
  }

  private List<Child> toApply(TableResource table, Work work) {
    return work.toApply(
        child ->
            observer
                .children()
                .cached(table, child.kind(), child.name())
                .filter(child::isMetBy)
                .isPresent());
  }
}
