package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.JobTransition;
import java.util.List;
import java.util.Optional;

/** What is to become of one job's FlinkDeployment. */
public sealed interface Step {
  /** What is to be told once the step is taken. */
  List<TableEvent> notices();

  /** The move that is under way after the step. */
  default Optional<JobTransition> move() {
    return Optional.empty();
  }

  /** It is to be like this, as it mostly is already. */
  record Apply(Child child, Optional<JobTransition> move, List<TableEvent> notices)
      implements Step {}

  /** It is to go. A later pass makes it anew, with no state but that of {@code savepoint}. */
  record Remove(Optional<String> savepoint, List<TableEvent> notices) implements Step {}

  /** It does not exist, and must not yet. */
  record Wait() implements Step {
    @Override
    public List<TableEvent> notices() {
      return List.of();
    }
  }
}
