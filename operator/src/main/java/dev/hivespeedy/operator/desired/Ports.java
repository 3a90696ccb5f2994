package dev.hivespeedy.operator.desired;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.api.FlinkSpec;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The ports of a table's pods that must be reachable from outside the table.
 *
 * @param rest the ports of Flink's REST API
 * @param metrics the ports that Prometheus scrapes
 */
public record Ports(List<PortRange> rest, List<PortRange> metrics) {
  public static final int FLINK_REST = 8081;

  /** Returns the default ports, and any others that the table's options set. */
  public static Ports of(FlinkSpec flink) {
    return of(new TreeMap<>(flink.configuration()), flink.podTemplate());
  }

  /** Returns the ports of a job as it is deployed. */
  public static Ports ofDeployment(GenericKubernetesResource flinkDeployment) {
    JsonNode spec = KubernetesJson.tree(flinkDeployment).path("spec");
    Map<String, String> options = new TreeMap<>();
    spec.path("flinkConfiguration")
        .forEachEntry((name, value) -> options.put(name, value.asText()));
    return of(options, spec.at("/jobManager/podTemplate"));
  }

  private static Ports of(Map<String, String> options, @Nullable JsonNode podTemplate) {
    Stream<PortRange> movedRest =
        Stream.of("rest.port", "rest.bind-port").flatMap(name -> portsOf(options, name));
    return new Ports(
        Stream.concat(Stream.of(PortRange.of(FLINK_REST)), movedRest).distinct().toList(),
        Stream.of(
                Stream.of(
                    PortRange.of(WatcherSidecar.PORT), PortRange.of(FlinkOptions.METRICS_PORT)),
                ofPrometheusReporters(options),
                ofSidecars(podTemplate))
            .flatMap(ports -> ports)
            .distinct()
            .toList());
  }

  /** Finds only Prometheus reporters' ports. A JMX port, for example, lets callers run code. */
  private static Stream<PortRange> ofPrometheusReporters(Map<String, String> options) {
    String factory = "PrometheusReporterFactory";
    return options.keySet().stream()
        .filter(name -> name.matches("metrics\\.reporter\\.[^.]+\\.port"))
        .filter(
            name ->
                options
                    .getOrDefault(
                        name.replaceFirst("port$", "factory.class"),
                        name.equals("metrics.reporter.prom.port") ? factory : "")
                    .endsWith(factory))
        .flatMap(name -> portsOf(options, name));
  }

  private static Stream<PortRange> ofSidecars(@Nullable JsonNode podTemplate) {
    return Stream.ofNullable(podTemplate)
        .flatMap(pod -> pod.at("/spec/containers").valueStream())
        .flatMap(container -> container.path("ports").valueStream())
        .filter(port -> port.path("name").asText().contains("metrics"))
        .flatMap(port -> PortRange.parse(port.path("containerPort").asText()).stream());
  }

  private static Stream<PortRange> portsOf(Map<String, String> options, String name) {
    return PortRange.parse(options.getOrDefault(name, "")).stream();
  }
}
