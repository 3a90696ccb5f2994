package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.JobTransition;
import java.util.List;
import java.util.Optional;

/** What to do with one job's FlinkDeployment. */
public sealed interface Step {
  /** Returns the events to record once the step is taken. */
  List<TableEvent> events();

  /** Returns the transition that is under way after the step. */
  default Optional<JobTransition> transition() {
    return Optional.empty();
  }

  /** Make the FlinkDeployment match {@code child}. Usually it already does. */
  record Apply(Child child, Optional<JobTransition> transition, List<TableEvent> events)
      implements Step {}

  /** Delete the FlinkDeployment. A later pass recreates it, from {@code savepoint} if any. */
  record Remove(Optional<String> savepoint, List<TableEvent> events) implements Step {}

  /** The FlinkDeployment does not exist, and must not be created yet. */
  record Wait() implements Step {
    @Override
    public List<TableEvent> events() {
      return List.of();
    }
  }
}
