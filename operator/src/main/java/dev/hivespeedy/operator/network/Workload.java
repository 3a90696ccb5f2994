package dev.hivespeedy.operator.network;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A Deployment, StatefulSet or DaemonSet that looks like a Flink operator or a Prometheus. Anyone
 * can imitate that look, so it is no proof.
 *
 * @param selector the labels that its pods keep across upgrades
 */
public record Workload(
    Role role,
    String kind,
    String namespace,
    String name,
    Map<String, String> selector,
    Map<String, String> podLabels,
    String serviceAccount,
    boolean hostNetwork) {

  public enum Role {
    FLINK_OPERATOR,
    PROMETHEUS
  }

  static final String NAME_LABEL = "app.kubernetes.io/name";
  static final String FLINK_OPERATOR_NAME = "flink-kubernetes-operator";

  /** The Flink operator's chart sets both variables, whatever its release and image are called. */
  private static final Set<String> FLINK_OPERATOR_VARIABLES =
      Set.of("OPERATOR_NAMESPACE", "FLINK_CONF_DIR");

  /** Names of Prometheus, and of the agents that scrape in its place. */
  private static final Set<String> SCRAPER_NAMES =
      Set.of(
          "prometheus",
          "prometheus-agent",
          "prometheus-server",
          "prometheus-collector",
          "vmagent",
          "victoria-metrics",
          "alloy",
          "grafana-agent",
          "opentelemetry-collector",
          "opentelemetry-collector-contrib",
          "opentelemetry-collector-k8s",
          "aws-otel-collector",
          "otc-container");

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Returns empty if the object looks like neither a Flink operator nor a Prometheus. */
  public static Optional<Workload> recognise(GenericKubernetesResource object) {
    JsonNode spec = JSON.valueToTree(object.getAdditionalProperties()).path("spec");
    JsonNode pod = spec.at("/template/spec");
    Map<String, String> podLabels = labels(spec.at("/template/metadata/labels"));
    Map<String, String> selector = labels(spec.at("/selector/matchLabels"));
    return role(podLabels, pod.path("containers"))
        .map(
            role ->
                new Workload(
                    role,
                    object.getKind(),
                    object.getMetadata().getNamespace(),
                    object.getMetadata().getName(),
                    selector.isEmpty() ? podLabels : selector,
                    podLabels,
                    pod.path("serviceAccountName").asText("default"),
                    pod.path("hostNetwork").asBoolean()))
        .filter(workload -> !workload.scrapesOnlyItsOwnNode());
  }

  private static Optional<Role> role(Map<String, String> podLabels, JsonNode containers) {
    if (FLINK_OPERATOR_NAME.equals(podLabels.get(NAME_LABEL))
        || containers.valueStream().anyMatch(Workload::hasFlinkOperatorVariables)) {
      return Optional.of(Role.FLINK_OPERATOR);
    }
    Stream<String> names =
        Stream.concat(
            Stream.of(NAME_LABEL, "app").map(label -> podLabels.getOrDefault(label, "")),
            containers.valueStream().flatMap(Workload::namesOf));
    return names.anyMatch(SCRAPER_NAMES::contains)
        ? Optional.of(Role.PROMETHEUS)
        : Optional.empty();
  }

  private static boolean hasFlinkOperatorVariables(JsonNode container) {
    return container
        .path("env")
        .valueStream()
        .map(variable -> variable.path("name").asText())
        .toList()
        .containsAll(FLINK_OPERATOR_VARIABLES);
  }

  /** Returns the container's name, and its image's name without registry, path and tag. */
  private static Stream<String> namesOf(JsonNode container) {
    String image = container.path("image").asText();
    return Stream.of(
        container.path("name").asText(),
        image.substring(image.lastIndexOf('/') + 1).replaceFirst("[:@].*", ""));
  }

  private static Map<String, String> labels(JsonNode object) {
    Map<String, String> labels = new TreeMap<>();
    object.forEachEntry((key, value) -> labels.put(key, value.asText()));
    return labels;
  }

  /** Such a scraper needs no rule, because a policy never blocks a pod's own node. */
  private boolean scrapesOnlyItsOwnNode() {
    return role == Role.PROMETHEUS && hostNetwork && kind.equals("DaemonSet");
  }

  Peer pods() {
    return new Peer.Pods(Optional.of(namespace), selector);
  }

  String describe() {
    return "%s %s/%s".formatted(kind, namespace, name);
  }
}
