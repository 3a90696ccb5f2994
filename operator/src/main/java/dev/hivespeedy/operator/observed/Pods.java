package dev.hivespeedy.operator.observed;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNullElse;

import dev.hivespeedy.operator.desired.Names;
import io.fabric8.kubernetes.api.model.ContainerStateTerminated;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What the kubelet and the scheduler report about a job's pods. From this the operator can name a
 * missing Secret without permission to read Secrets.
 */
public record Pods(List<Pod> all) {
  public static final Pods NONE = new Pods(List.of());

  private static final String OUT_OF_MEMORY = "OOMKilled";
  private static final String BACKING_OFF = "CrashLoopBackOff";
  private static final int LAST_LINES = 3;

  /** With the kubelet's back-off, this many restarts take about five minutes. */
  private static final int CRASH_LOOP_RESTARTS = 6;

  record Exit(Instant time, Causes terminationMessage) {}

  Optional<ConditionState> problem() {
    return all.stream().flatMap(Pods::problems).min(comparing(ConditionState::reason));
  }

  /** Returns the last exit of a Flink process that keeps crashing or exited after the time. */
  Optional<Exit> exit(Instant time) {
    return flinkProcesses().flatMap(container -> exit(container, time).stream()).findFirst();
  }

  private static Optional<Exit> exit(ContainerStatus container, Instant time) {
    return lastTermination(container)
        .map(end -> new Exit(finishedAt(end), terminationMessage(end)))
        .filter(exit -> isBackingOff(container) || exit.time().isAfter(time));
  }

  /** A container that the kubelet lost track of has no finish time. */
  private static Instant finishedAt(ContainerStateTerminated end) {
    return end.getFinishedAt() == null ? Instant.EPOCH : Instant.parse(end.getFinishedAt());
  }

  public boolean keepCrashing() {
    return flinkProcesses()
        .anyMatch(each -> isBackingOff(each) && each.getRestartCount() >= CRASH_LOOP_RESTARTS);
  }

  /** Skips containers that ran out of memory, which says nothing about the job's state. */
  private Stream<ContainerStatus> flinkProcesses() {
    return all.stream()
        .flatMap(Pods::containers)
        .filter(container -> container.getName().equals(Names.FLINK_CONTAINER))
        .filter(
            container ->
                lastTermination(container)
                    .filter(e -> OUT_OF_MEMORY.equals(e.getReason()))
                    .isEmpty());
  }

  private static boolean isBackingOff(ContainerStatus container) {
    return waiting(container).filter(state -> BACKING_OFF.equals(state.getReason())).isPresent();
  }

  private static Stream<ConditionState> problems(Pod pod) {
    String name = pod.getMetadata().getName();
    Stream<ConditionState> unscheduled =
        Stream.ofNullable(pod.getStatus())
            .flatMap(status -> status.getConditions().stream())
            .filter(condition -> "Unschedulable".equals(condition.getReason()))
            .map(
                condition ->
                    new ConditionState(
                        Reason.UNSCHEDULABLE,
                        "Pod %s fits on no node: %s Lower the job's cpu, memory or parallelism, or add nodes."
                            .formatted(name, condition.getMessage())));
    return Stream.concat(
        unscheduled, containers(pod).flatMap(each -> problem(name, each).stream()));
  }

  private static Optional<ConditionState> problem(String pod, ContainerStatus container) {
    String who = "Container %s of pod %s".formatted(container.getName(), pod);
    return waiting(container)
        .flatMap(
            waiting ->
                switch (requireNonNullElse(waiting.getReason(), "")) {
                  case "", "ContainerCreating", "PodInitializing" -> Optional.empty();
                  case "ErrImagePull",
                      "ImagePullBackOff",
                      "ErrImageNeverPull",
                      "InvalidImageName" ->
                      Optional.of(
                          new ConditionState(
                              Reason.IMAGE_UNAVAILABLE,
                              "%s cannot get the image %s: %s. Check flink.image and the pull secrets."
                                  .formatted(who, container.getImage(), waiting.getMessage())));
                  case BACKING_OFF -> lastTermination(container).map(end -> crashed(who, end));
                  default -> Optional.of(notCreated(who, String.valueOf(waiting.getMessage())));
                });
  }

  private static ConditionState notCreated(String who, String why) {
    return why.matches("secret \".*\" not found|couldn't find key .* in Secret .*")
        ? new ConditionState(
            Reason.SECRET_MISSING,
            "%s cannot start: %s. Create it in this namespace, or correct its name in the table."
                .formatted(who, why))
        : new ConditionState(Reason.JOB_FAILING, "%s cannot start: %s".formatted(who, why));
  }

  static ConditionState crashed(String who, ContainerStateTerminated end) {
    return new ConditionState(
        Reason.JOB_FAILING,
        OUT_OF_MEMORY.equals(end.getReason())
            ? who + " keeps running out of memory. Give it more."
            : "%s keeps ending with status %d: %s"
                .formatted(
                    who, end.getExitCode(), String.join(" ", terminationMessage(end).chain())));
  }

  private static Causes terminationMessage(ContainerStateTerminated end) {
    List<String> lines =
        requireNonNullElse(end.getMessage(), "")
            .lines()
            .filter(line -> !line.isBlank() && !line.startsWith("\t"))
            .map(String::strip)
            .toList();
    return new Causes(lines.subList(Math.max(0, lines.size() - LAST_LINES), lines.size()));
  }

  private static Stream<ContainerStatus> containers(Pod pod) {
    return Stream.ofNullable(pod.getStatus())
        .flatMap(
            status -> Stream.of(status.getInitContainerStatuses(), status.getContainerStatuses()))
        .flatMap(List::stream);
  }

  private static Optional<ContainerStateWaiting> waiting(ContainerStatus container) {
    return Optional.ofNullable(container.getState()).map(state -> state.getWaiting());
  }

  private static Optional<ContainerStateTerminated> lastTermination(ContainerStatus container) {
    return Optional.ofNullable(container.getLastState()).map(state -> state.getTerminated());
  }

  Optional<Instant> jobManagerReadySince() {
    return all.stream()
        .filter(pod -> "jobmanager".equals(pod.getMetadata().getLabels().get("component")))
        .flatMap(pod -> pod.getStatus().getConditions().stream())
        .filter(each -> each.getType().equals("Ready") && each.getStatus().equals("True"))
        .flatMap(ready -> Stream.ofNullable(ready.getLastTransitionTime()))
        .map(Instant::parse)
        .findFirst();
  }
}
