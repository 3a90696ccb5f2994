package dev.hivespeedy.operator.network;

import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.LabelSelectorBuilder;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeer;
import io.fabric8.kubernetes.api.model.networking.v1.NetworkPolicyPeerBuilder;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A source of connections that a policy can admit. */
public sealed interface Peer {
  NetworkPolicyPeer manifest();

  /** Tells whether the workload's pods match this peer. */
  boolean includes(Workload workload);

  /** Describes the peer for a status message. */
  String describe();

  /**
   * The pods that have all of these labels.
   *
   * @param namespace their namespace, or empty for any
   */
  record Pods(Optional<String> namespace, Map<String, String> labels) implements Peer {
    /** The API server keeps this label equal to the namespace's name. */
    private static final String NAMESPACE_LABEL = "kubernetes.io/metadata.name";

    public Pods {
      labels = new TreeMap<>(labels);
    }

    @Override
    public NetworkPolicyPeer manifest() {
      var namespaces = new LabelSelectorBuilder();
      namespace.ifPresent(name -> namespaces.addToMatchLabels(NAMESPACE_LABEL, name));
      return new NetworkPolicyPeerBuilder()
          .withNamespaceSelector(namespaces.build())
          .withPodSelector(new LabelSelectorBuilder().withMatchLabels(labels).build())
          .build();
    }

    @Override
    public boolean includes(Workload workload) {
      return !workload.hostNetwork()
          && namespace.map(workload.namespace()::equals).orElse(true)
          && workload.podLabels().entrySet().containsAll(labels.entrySet());
    }

    @Override
    public String describe() {
      String pods =
          labels.isEmpty()
              ? "all pods"
              : labels.entrySet().stream()
                  .map(label -> label.getKey() + "=" + label.getValue())
                  .collect(joining(",", "pods with ", ""));
      return pods + " in " + namespace.map(name -> "namespace " + name).orElse("any namespace");
    }
  }

  /** A range of IP addresses, for callers outside the pod network. */
  record Addresses(String cidr) implements Peer {
    @Override
    public NetworkPolicyPeer manifest() {
      return new NetworkPolicyPeerBuilder().withNewIpBlock().withCidr(cidr).endIpBlock().build();
    }

    /** Assumes that the range covers the nodes, whose addresses the operator does not know. */
    @Override
    public boolean includes(Workload workload) {
      return workload.hostNetwork();
    }

    @Override
    public String describe() {
      return "addresses in " + cidr;
    }
  }
}
