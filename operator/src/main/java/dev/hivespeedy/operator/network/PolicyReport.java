package dev.hivespeedy.operator.network;

import static java.util.stream.Collectors.joining;

import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.observed.Reason;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Computes the condition {@code NetworkPolicyReady}: whom the policy blocks, and the remedy. */
public final class PolicyReport {
  /** Long enough for several passes of the Flink operator, which by default are a minute apart. */
  private static final Duration FLINK_OPERATOR_TIMEOUT = Duration.ofMinutes(3);

  private static final ConditionState DISABLED =
      new ConditionState(
          Reason.DISABLED,
          "The table has no NetworkPolicy, so any pod can stop its jobs or run code in them. Set the chart's networkPolicy.enabled to true.");

  private PolicyReport() {}

  /** {@code policy} is empty if policies are turned off. */
  public static ConditionState of(Optional<TablePolicy> policy, ObservedTable observed) {
    return policy.map(present -> of(present, observed)).orElse(DISABLED);
  }

  private static ConditionState of(TablePolicy policy, ObservedTable observed) {
    if (!policy.blockedFlinkOperators().isEmpty()) {
      return new ConditionState(
          Reason.FLINK_OPERATOR_BLOCKED,
          blocked("the Flink operator", policy.blockedFlinkOperators(), "flinkOperator"));
    }
    if (policy.flinkOperator().isEmpty()) {
      return new ConditionState(
          Reason.FLINK_OPERATOR_NOT_FOUND,
          "The NetworkPolicy admits no Flink operator, because none was found that may change this namespace's FlinkDeployments. Install one, or say where it runs in the chart's networkPolicy.flinkOperator.");
    }
    if (seemsToBlockFlinkOperator(policy, observed)) {
      return new ConditionState(
          Reason.FLINK_OPERATOR_BLOCKED,
          "A JobManager's pod is ready, but the Flink operator has not reached it. The NetworkPolicy admits as the Flink operator only %s. If it runs elsewhere, say where in the chart's networkPolicy.flinkOperator."
              .formatted(describe(policy.flinkOperator())));
    }
    if (!policy.blockedPrometheuses().isEmpty()) {
      return new ConditionState(
          Reason.PROMETHEUS_BLOCKED,
          blocked("Prometheus", policy.blockedPrometheuses(), "prometheus"));
    }
    String admitted =
        "The NetworkPolicy admits the table's own pods and this operator. As the Flink operator it admits %s. As Prometheus it admits %s."
            .formatted(describe(policy.flinkOperator()), describe(policy.prometheus()));
    return policy.admitsFlinkOperatorByLabel()
        ? new ConditionState(
            Reason.FLINK_OPERATOR_UNVERIFIED,
            "Any pod with the Flink operator's label can reach Flink's API, because this operator cannot search every namespace. Say where the Flink operator runs in the chart's networkPolicy.flinkOperator. "
                + admitted)
        : new ConditionState(Reason.RESTRICTED, admitted);
  }

  /** An undiscovered Flink operator seems blocked if it does not reach a ready JobManager. */
  private static boolean seemsToBlockFlinkOperator(TablePolicy policy, ObservedTable observed) {
    return policy.callers().flinkOperators().isEmpty()
        && observed.jobs().stream()
            .flatMap(job -> job.unreachedByFlinkOperatorSince().stream())
            .anyMatch(since -> observed.now().isAfter(since.plus(FLINK_OPERATOR_TIMEOUT)));
  }

  private static String blocked(String who, List<Workload> workloads, String value) {
    return workloads.stream()
        .map(
            workload ->
                "The NetworkPolicy blocks %s, %s. Add %s to the chart's networkPolicy.%s."
                    .formatted(
                        who,
                        workload.describe(),
                        workload.hostNetwork()
                            ? "the cidr of the nodes, whose network it uses,"
                            : "the " + workload.pods().describe(),
                        value))
        .collect(joining(" "));
  }

  private static String describe(List<Peer> peers) {
    return peers.isEmpty() ? "nothing" : peers.stream().map(Peer::describe).collect(joining("; "));
  }
}
