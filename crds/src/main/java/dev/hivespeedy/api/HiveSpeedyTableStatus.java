package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operator has seen. */
@Section
public record HiveSpeedyTableStatus(
    @JsonPropertyDescription("The generation of the spec that this status describes.")
        long observedGeneration,
    @JsonPropertyDescription(
            "Ready is True when both jobs run this spec and the commit watcher answers.")
        List<Condition> conditions,
    @JsonPropertyDescription("The newest period that has been committed.")
        @Nullable String lastCommittedPeriod,
    @JsonPropertyDescription("How many periods are Held.") int heldPeriods,
    @JsonPropertyDescription(
            "The periods that are Open, Sealed or Held, oldest first; at most "
                + HiveSpeedyTableStatus.MOST_PERIODS
                + ".")
        List<PendingPeriod> periods) {

  public static final int MOST_PERIODS = 20;

  public HiveSpeedyTableStatus {
    conditions = requireNonNullElse(conditions, List.of());
    periods = requireNonNullElse(periods, List.of());
  }

  /** A period that awaits a commit. Its counts are left out, since they change all the time. */
  @Section
  public record PendingPeriod(
      @JsonPropertyDescription("2021-05-29, or 2021-05-29T13 for an hour.") String period,
      @JsonPropertyDescription("How far the period has come.") PeriodState state,
      @JsonPropertyDescription("Why it is Held, in one word.") @Nullable HoldReason holdReason,
      @JsonPropertyDescription("Why it is Held: the cause and the remedy.")
          @Nullable String reason) {}
}
