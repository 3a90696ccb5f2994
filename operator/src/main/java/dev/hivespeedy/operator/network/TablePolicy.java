package dev.hivespeedy.operator.network;

import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.PortRange;
import dev.hivespeedy.operator.desired.Ports;
import dev.hivespeedy.operator.desired.WatcherSidecar;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.LabelSelector;
import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.LabelSelectorRequirement;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpec;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicySpecBuilder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides who may connect to one table's pods. It admits the Flink operator and Prometheus as the
 * chart's values name them, or else as they were discovered. It admits pods by a label alone only
 * if the operator cannot search the whole cluster.
 */
public record TablePolicy(NetworkSettings settings, Callers callers, Ports ports) {
  private static final Peer LABELLED_FLINK_OPERATOR =
      inAnyNamespace(Workload.NAME_LABEL, Workload.FLINK_OPERATOR_NAME);

  private static final List<Peer> LABELLED_PROMETHEUSES =
      Stream.concat(
              Stream.of(
                      "prometheus",
                      "prometheus-agent",
                      "vmagent",
                      "alloy",
                      "grafana-agent",
                      "opentelemetry-collector")
                  .map(name -> inAnyNamespace(Workload.NAME_LABEL, name)),
              Stream.of(inAnyNamespace("app", "prometheus")))
          .toList();

  public Child child(HasMetadata table) {
    Names names = Names.of(table);
    return Child.of(
        table, ChildKind.NETWORK_POLICY, names.networkPolicy(), Map.of("spec", spec(names)));
  }

  public NetworkPolicySpec spec(Names names) {
    LabelSelector ownPods = podsOf(names);
    return new NetworkPolicySpecBuilder()
        .withPodSelector(ownPods)
        .withPolicyTypes("Ingress")
        // TaskManagers exchange records on ports that they choose when they start.
        .addNewIngress()
        .addNewFrom()
        .withPodSelector(ownPods)
        .endFrom()
        .endIngress()
        .addAllToIngress(rules().flatMap(rule -> rule.manifest().stream()).toList())
        .build();
  }

  /** Selects by labels that no pod template can change, so no other table's pods match. */
  private static LabelSelector podsOf(Names names) {
    List<String> jobs = Stream.of(Job.values()).map(names::deployment).toList();
    return new LabelSelectorBuilder()
        .addToMatchLabels("type", "flink-native-kubernetes")
        .withMatchExpressions(new LabelSelectorRequirement("app", "In", jobs))
        .build();
  }

  private Stream<IngressRule> rules() {
    List<PortRange> polled =
        Stream.concat(ports.rest().stream(), Stream.of(PortRange.of(WatcherSidecar.PORT))).toList();
    return Stream.concat(
        Stream.of(
            new IngressRule(List.of(settings.operator()), polled),
            new IngressRule(flinkOperator(), ports.rest()),
            new IngressRule(prometheus(), ports.metrics())),
        settings.extraRules().stream());
  }

  List<Peer> flinkOperator() {
    if (!settings.flinkOperator().isEmpty()) {
      return settings.flinkOperator();
    }
    return admitsFlinkOperatorByLabel()
        ? List.of(LABELLED_FLINK_OPERATOR)
        : podsOf(callers.flinkOperators()).toList();
  }

  boolean admitsFlinkOperatorByLabel() {
    return settings.flinkOperator().isEmpty()
        && callers.flinkOperators().isEmpty()
        && !callers.isWholeCluster();
  }

  List<Peer> prometheus() {
    if (!settings.prometheus().isEmpty()) {
      return settings.prometheus();
    }
    Stream<Peer> unseen = callers.isWholeCluster() ? Stream.of() : LABELLED_PROMETHEUSES.stream();
    return Stream.concat(podsOf(callers.prometheuses()), unseen).toList();
  }

  List<Workload> blockedFlinkOperators() {
    return blocked(callers.flinkOperators(), ports.rest());
  }

  List<Workload> blockedPrometheuses() {
    return blocked(callers.prometheuses(), ports.metrics());
  }

  private List<Workload> blocked(List<Workload> workloads, List<PortRange> needed) {
    return workloads.stream()
        .filter(workload -> !needed.stream().allMatch(port -> admits(workload, port)))
        .toList();
  }

  private boolean admits(Workload workload, PortRange port) {
    return rules().anyMatch(rule -> rule.admits(workload, port));
  }

  private static Stream<Peer> podsOf(List<Workload> workloads) {
    return workloads.stream().map(Workload::pods).distinct();
  }

  private static Peer inAnyNamespace(String label, String value) {
    return new Peer.Pods(Optional.empty(), Map.of(label, value));
  }
}
