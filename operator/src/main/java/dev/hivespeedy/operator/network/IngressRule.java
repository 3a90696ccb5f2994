package dev.hivespeedy.operator.network;

import dev.hivespeedy.operator.desired.PortRange;
import io.fabric8.kubernetes.api.model.IntOrString;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyIngressRule;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPort;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPortBuilder;
import java.util.List;
import java.util.Optional;

/** Admits each of the peers to each of the ports. */
public record IngressRule(List<Peer> peers, List<PortRange> ports) {

  boolean admits(Workload workload, PortRange port) {
    return peers.stream().anyMatch(peer -> peer.includes(workload))
        && ports.stream().anyMatch(range -> range.contains(port));
  }

  /** Returns empty if the rule admits nothing, because Kubernetes reads an empty list as "all". */
  Optional<NetworkPolicyIngressRule> manifest() {
    return peers.isEmpty() || ports.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new NetworkPolicyIngressRule(
                peers.stream().map(Peer::manifest).toList(),
                ports.stream().map(IngressRule::manifest).toList()));
  }

  private static NetworkPolicyPort manifest(PortRange range) {
    var port =
        new NetworkPolicyPortBuilder().withProtocol("TCP").withPort(new IntOrString(range.first()));
    return (range.last() > range.first() ? port.withEndPort(range.last()) : port).build();
  }
}
