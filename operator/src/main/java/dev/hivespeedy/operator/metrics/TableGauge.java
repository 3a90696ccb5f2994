package dev.hivespeedy.operator.metrics;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.observed.ConditionType;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.table.Objective;
import dev.hivespeedy.table.Period;
import io.fabric8.kubernetes.api.model.Condition;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The gauges of each table. They depend only on the resource and the clock, not on any pod. */
enum TableGauge {
  READY("speedy_table_ready", "1 if the table's Ready condition is True, else 0"),
  UNREADY("speedy_table_unready_seconds", "How long Ready has been False, with its present reason"),
  SUSPENDED("speedy_table_suspended", "1 if the table is suspended or being deleted"),
  UPGRADING("speedy_table_upgrading", "1 during an upgrade that has not stalled"),
  HELD("speedy_table_held_periods", "Periods that cannot be committed until a person acts"),
  OBJECTIVE("speedy_latency_objective_seconds", "The table's latencyObjective"),
  IN_FORCE("speedy_objective_in_force", "0 on the table's first day, and before startFrom"),
  OVERDUE(
      "speedy_table_overdue_seconds",
      "How far the oldest period without a _SUCCESS is past its objective"),
  SAVEPOINT_AGE("speedy_table_savepoint_age_seconds", "The age of the job's newest savepoint");

  /** The value of one time series. */
  record Sample(TableGauge gauge, Tags tags, double value) {}

  private final String metric;
  private final String help;

  TableGauge(String metric, String help) {
    this.metric = metric;
    this.help = help;
  }

  void register(double value, Tags tags, MeterRegistry registry) {
    Gauge.builder(metric, () -> value).description(help).tags(tags).register(registry);
  }

  /** Computes all gauges of a table, which must have a status. */
  static List<Sample> samples(TableResource table, Instant now) {
    HiveSpeedyTableStatus status = table.getStatus();
    Optional<Reason> upToDate = ConditionType.UP_TO_DATE.reasonIn(status);
    List<Sample> samples = new ArrayList<>();
    samples.add(READY.of(ConditionType.READY.isTrueIn(status)));
    samples.add(
        SUSPENDED.of(table.getSpec().path("suspend").asBoolean() || table.isMarkedForDeletion()));
    samples.add(UPGRADING.of(upToDate.equals(Optional.of(Reason.UPGRADING))));
    samples.add(new Sample(HELD, Tags.empty(), status.heldPeriods()));
    unready(status, now).ifPresent(samples::add);
    table.objective().ifPresent(objective -> samples.addAll(timeliness(objective, status, now)));
    status.jobs().forEach(job -> savepointAge(job, now).ifPresent(samples::add));
    return samples;
  }

  private static Optional<Sample> unready(HiveSpeedyTableStatus status, Instant now) {
    String reason = ConditionType.READY.in(status).map(Condition::getReason).orElse("");
    return ConditionType.READY
        .falseSince(status)
        .map(since -> UNREADY.of(Duration.between(since, now), "reason", reason));
  }

  private static List<Sample> timeliness(
      Objective objective, HiveSpeedyTableStatus status, Instant now) {
    if (status.duePeriod() == null) {
      return List.of();
    }
    Period due = Period.parse(status.duePeriod());
    return List.of(
        OBJECTIVE.of(objective.latency()),
        IN_FORCE.of(objective.isInForce(due, now)),
        OVERDUE.of(objective.overdue(due, now)));
  }

  private static Optional<Sample> savepointAge(HiveSpeedyTableStatus.JobStatus job, Instant now) {
    return job.savepoints().stream()
        .findFirst()
        .map(newest -> Duration.between(Instant.parse(newest.time()), now))
        .map(age -> SAVEPOINT_AGE.of(age, "job_name", job.name()));
  }

  private Sample of(boolean holds) {
    return new Sample(this, Tags.empty(), holds ? 1 : 0);
  }

  private Sample of(Duration duration, String... labels) {
    return new Sample(this, Tags.of(labels), duration.toMillis() / 1000.0);
  }
}
