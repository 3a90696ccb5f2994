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
        @Nullable Long observedGeneration,
    @JsonPropertyDescription("Ready, and the conditions that explain it.")
        List<Condition> conditions,
    @JsonPropertyDescription("The newest period that has a _SUCCESS.")
        @Nullable String lastCommittedPeriod,
    @JsonPropertyDescription("How many periods are Held.") @Nullable Integer heldPeriods,
    @JsonPropertyDescription("The periods in progress and the newest committed ones, oldest first.")
        List<PeriodStatus> periods) {

  public HiveSpeedyTableStatus {
    conditions = requireNonNullElse(conditions, List.of());
    periods = requireNonNullElse(periods, List.of());
  }
}
