package dev.hivespeedy.operator.status;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.operator.observed.Finding;
import dev.hivespeedy.operator.observed.Seen;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import java.util.Optional;

/** A table's conditions. */
public enum ConditionType {
  READY("Ready"),
  UP_TO_DATE("UpToDate"),
  SETTINGS_APPLIED("SettingsApplied");

  private static final int LONGEST_MESSAGE = 32_000;
  private static final String TRUE = "True";

  private final String word;

  ConditionType(String word) {
    this.word = word;
  }

  public Optional<Condition> in(HiveSpeedyTableStatus status) {
    return status.conditions().stream().filter(each -> word.equals(each.getType())).findFirst();
  }

  public boolean holdsIn(HiveSpeedyTableStatus status) {
    return in(status).filter(condition -> TRUE.equals(condition.getStatus())).isPresent();
  }

  /** Without a finding it stays as it was, and goes on naming the generation that it describes. */
  Optional<Condition> next(Seen seen, Optional<Finding> finding) {
    return finding.map(found -> condition(seen, found)).or(() -> in(seen.status()));
  }

  private Condition condition(Seen seen, Finding finding) {
    String status = finding.reason().isGood() ? TRUE : "False";
    return new ConditionBuilder()
        .withType(word)
        .withStatus(status)
        .withReason(finding.reason().word())
        .withMessage(Messages.fit(finding.message(), LONGEST_MESSAGE))
        .withObservedGeneration(seen.metadata().getGeneration())
        .withLastTransitionTime(
            in(seen.status())
                .filter(old -> status.equals(old.getStatus()))
                .map(Condition::getLastTransitionTime)
                .orElse(seen.now().truncatedTo(SECONDS).toString()))
        .build();
  }
}
