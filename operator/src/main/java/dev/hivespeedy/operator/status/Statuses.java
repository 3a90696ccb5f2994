package dev.hivespeedy.operator.status;

import static java.time.temporal.ChronoUnit.SECONDS;
import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.PendingPeriod;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.api.PipelineStatus;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds a table's status. It holds no running counts and no time of observation, so it changes
 * only when something has happened.
 */
public final class Statuses {
  private static final int LONGEST_CONDITION_MESSAGE = 32_000;
  private static final int LONGEST_HOLD_MESSAGE = 1_000;

  private static final String READY = "Ready";
  private static final String TRUE = "True";

  private Statuses() {}

  /** While the watcher tells nothing of the periods, they stay as they were last seen. */
  public static HiveSpeedyTableStatus next(
      @Nullable HiveSpeedyTableStatus previous,
      long generation,
      Readiness readiness,
      WatcherReading watcher,
      Instant now) {
    HiveSpeedyTableStatus before =
        previous == null ? new HiveSpeedyTableStatus(0, List.of(), null, 0, List.of()) : previous;
    List<Condition> conditions = List.of(condition(before, generation, readiness, now));
    if (watcher instanceof WatcherReading.Answered answer && tellsPeriods(answer.status())) {
      List<PeriodStatus> periods = answer.status().periods();
      return new HiveSpeedyTableStatus(
          generation,
          conditions,
          lastCommitted(before, periods),
          (int) periods.stream().filter(Statuses::isHeld).count(),
          pending(periods));
    }
    return new HiveSpeedyTableStatus(
        generation,
        conditions,
        before.lastCommittedPeriod(),
        before.heldPeriods(),
        before.periods());
  }

  public static boolean isReady(HiveSpeedyTableStatus status) {
    return ready(status).filter(condition -> TRUE.equals(condition.getStatus())).isPresent();
  }

  private static Optional<Condition> ready(HiveSpeedyTableStatus status) {
    return status.conditions().stream().filter(c -> READY.equals(c.getType())).findFirst();
  }

  private static Condition condition(
      HiveSpeedyTableStatus before, long generation, Readiness readiness, Instant now) {
    String status = readiness.isReady() ? TRUE : "False";
    return new ConditionBuilder()
        .withType(READY)
        .withStatus(status)
        .withReason(readiness.reason().word())
        .withMessage(shorten(readiness.message(), LONGEST_CONDITION_MESSAGE))
        .withObservedGeneration(generation)
        .withLastTransitionTime(
            ready(before)
                .filter(old -> status.equals(old.getStatus()))
                .map(Condition::getLastTransitionTime)
                .orElse(now.truncatedTo(SECONDS).toString()))
        .build();
  }

  private static boolean tellsPeriods(PipelineStatus status) {
    return status.error() == null || !status.periods().isEmpty();
  }

  /** The watcher lists only recent periods. Their names sort by time. */
  private static @Nullable String lastCommitted(
      HiveSpeedyTableStatus before, List<PeriodStatus> periods) {
    return Stream.concat(
            Stream.ofNullable(before.lastCommittedPeriod()),
            periods.stream().filter(period -> period.revision() > 0).map(PeriodStatus::period))
        .max(naturalOrder())
        .orElse(null);
  }

  /** Where not all fit, Held periods go before open ones, and newer before older. */
  private static List<PendingPeriod> pending(List<PeriodStatus> periods) {
    return periods.stream()
        .filter(period -> period.state() != PeriodState.COMMITTED)
        .sorted(comparing(Statuses::isHeld).thenComparing(PeriodStatus::period).reversed())
        .limit(HiveSpeedyTableStatus.MOST_PERIODS)
        .sorted(comparing(PeriodStatus::period))
        .map(Statuses::summary)
        .toList();
  }

  private static PendingPeriod summary(PeriodStatus period) {
    String reason = period.reason();
    return new PendingPeriod(
        period.period(),
        period.state(),
        period.holdReason(),
        reason == null ? null : shorten(reason, LONGEST_HOLD_MESSAGE));
  }

  private static boolean isHeld(PeriodStatus period) {
    return period.state() == PeriodState.HELD;
  }

  /** Cuts out the middle: a message starts with the cause and ends with the remedy. */
  private static String shorten(String text, int longest) {
    String gap = " ... ";
    if (text.codePointCount(0, text.length()) <= longest) {
      return text;
    }
    int half = (longest - gap.length()) / 2;
    return text.substring(0, text.offsetByCodePoints(0, half))
        + gap
        + text.substring(text.offsetByCodePoints(text.length(), -half));
  }
}
