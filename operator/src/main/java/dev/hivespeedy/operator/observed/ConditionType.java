package dev.hivespeedy.operator.observed;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import io.fabric8.kubernetes.api.model.Condition;
import java.time.Instant;
import java.util.Arrays;
import java.util.Optional;

/** A table's conditions. */
public enum ConditionType {
  READY("Ready"),
  UP_TO_DATE("UpToDate"),
  SETTINGS_APPLIED("SettingsApplied"),
  NETWORK_POLICY_READY("NetworkPolicyReady");

  private final String word;

  ConditionType(String word) {
    this.word = word;
  }

  public String word() {
    return word;
  }

  public Optional<Condition> in(HiveSpeedyTableStatus status) {
    return status.conditions().stream().filter(each -> word.equals(each.getType())).findFirst();
  }

  public Optional<Reason> reasonIn(HiveSpeedyTableStatus status) {
    return in(status)
        .flatMap(
            condition ->
                Arrays.stream(Reason.values())
                    .filter(reason -> reason.word().equals(condition.getReason()))
                    .findFirst());
  }

  public boolean isTrueIn(HiveSpeedyTableStatus status) {
    return reasonIn(status).filter(Reason::isTrue).isPresent();
  }

  public Optional<Instant> falseSince(HiveSpeedyTableStatus status) {
    return isTrueIn(status)
        ? Optional.empty()
        : in(status).map(Condition::getLastTransitionTime).map(Instant::parse);
  }
}
