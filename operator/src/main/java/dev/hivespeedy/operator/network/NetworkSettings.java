package dev.hivespeedy.operator.network;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hivespeedy.operator.desired.PortRange;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The chart's {@code networkPolicy} values.
 *
 * @param operator this operator's own pods
 * @param flinkOperator the Flink operator's pods, or empty to discover them
 * @param prometheus Prometheus's pods, or empty to discover them
 */
public record NetworkSettings(
    Peer operator, List<Peer> flinkOperator, List<Peer> prometheus, List<IngressRule> extraRules) {

  /** Throws IllegalArgumentException if the JSON is not what the chart writes. */
  public static NetworkSettings parse(String json) {
    Values values;
    try {
      values = new JsonMapper().readValue(json, Values.class);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e.getOriginalMessage(), e);
    }
    if (values == null || values.operator() == null) {
      throw new IllegalArgumentException("The operator's own pods are not named.");
    }
    return new NetworkSettings(
        values.operator().peer(),
        orEmpty(values.flinkOperator()).stream().map(Entry::peer).toList(),
        orEmpty(values.prometheus()).stream().map(Entry::peer).toList(),
        orEmpty(values.extraPeers()).stream().map(Entry::rule).toList());
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return requireNonNullElse(list, List.of());
  }

  record Values(
      @Nullable Entry operator,
      @Nullable List<Entry> flinkOperator,
      @Nullable List<Entry> prometheus,
      @Nullable List<Entry> extraPeers) {}

  record Entry(
      @Nullable String namespace,
      @Nullable Map<String, String> podLabels,
      @Nullable String cidr,
      @Nullable List<Integer> ports) {

    Peer peer() {
      Map<String, String> labels = requireNonNullElse(podLabels, Map.of());
      boolean namesPods = namespace != null || !labels.isEmpty();
      if (namesPods == (cidr != null)) {
        throw new IllegalArgumentException(
            "A peer needs either a cidr, or a namespace or podLabels.");
      }
      return cidr == null
          ? new Peer.Pods(Optional.ofNullable(namespace), labels)
          : new Peer.Addresses(cidr);
    }

    IngressRule rule() {
      List<PortRange> ranges = orEmpty(ports).stream().map(PortRange::of).toList();
      if (ranges.isEmpty() || !ranges.stream().allMatch(PortRange::isValid)) {
        throw new IllegalArgumentException("An extra peer needs ports, from 1 to 65535.");
      }
      return new IngressRule(List.of(peer()), ranges);
    }
  }
}
