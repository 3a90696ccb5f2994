package dev.hivespeedy.operator;

import dev.hivespeedy.api.internal.LogFormat;
import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.desired.Ports;
import dev.hivespeedy.operator.desired.WatcherSidecar;
import dev.hivespeedy.operator.network.NetworkSettings;
import dev.hivespeedy.operator.probe.Probes;
import dev.hivespeedy.operator.probe.ServiceUrl;
import dev.hivespeedy.operator.reconcile.TableReconciler;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfiguration;
import io.javaoperatorsdk.operator.api.config.LeaderElectionConfigurationBuilder;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;
import org.jspecify.annotations.Nullable;

/**
 * The operator's configuration, read from environment variables.
 *
 * @param namespaces the namespaces to watch, or empty for all
 * @param syncTimeout how long the operator waits at startup for the first listing of each kind
 */
record Settings(
    TableReconciler.Options tables,
    Set<String> namespaces,
    InetSocketAddress listen,
    Duration syncTimeout,
    Optional<LeaderElectionConfiguration> election) {
  private static final String WATCHER_URL =
      "http://{service}.{namespace}.svc:" + WatcherSidecar.PORT + "/status";
  private static final String FLINK_URL = "http://{service}.{namespace}.svc:" + Ports.FLINK_REST;

  /** Throws IllegalArgumentException, naming the variable, if one is missing or malformed. */
  static Settings from(Map<String, String> environment) {
    var env = new Environment(environment);
    return new Settings(
        new TableReconciler.Options(
            pipeline(env),
            probes(env),
            env.millis("SPEEDY_STOP_MILLIS", "90000"),
            env.parsed("SPEEDY_ROLLOUT_WIDTH", "1", Settings::positive),
            network(env)),
        Set.copyOf(env.list("SPEEDY_WATCH_NAMESPACES")),
        env.parsed("SPEEDY_LISTEN", "0.0.0.0:8080", Settings::address),
        env.millis("SPEEDY_SYNC_MILLIS", "30000"),
        election(env));
  }

  private static PipelineDefaults pipeline(Environment env) {
    return new PipelineDefaults(
        env.text("SPEEDY_PIPELINE_IMAGE", null),
        env.text("SPEEDY_PIPELINE_PULL_POLICY", "IfNotPresent"),
        env.list("SPEEDY_PIPELINE_PULL_SECRETS"),
        env.text("SPEEDY_JOB_SERVICE_ACCOUNT", "hive-speedy-job"),
        env.parsed("SPEEDY_FLINK_VERSION", "v1_19", FlinkVersion::valueOf),
        LogFormat.in(env.variables()));
  }

  private static Probes.Options probes(Environment env) {
    return new Probes.Options(
        env.parsed("SPEEDY_WATCHER_URL", WATCHER_URL, ServiceUrl::new),
        env.parsed("SPEEDY_FLINK_URL", FLINK_URL, ServiceUrl::new),
        env.millis("SPEEDY_POLL_MILLIS", "5000"));
  }

  private static Optional<NetworkSettings> network(Environment env) {
    String name = "SPEEDY_NETWORK_POLICY";
    try {
      return Optional.of(env.text(name, ""))
          .filter(json -> !json.isEmpty())
          .map(NetworkSettings::parse);
    } catch (IllegalArgumentException e) {
      throw new IllegalArgumentException(
          name + " must be left to the chart's networkPolicy values. " + e.getMessage(), e);
    }
  }

  private static Optional<LeaderElectionConfiguration> election(Environment env) {
    return Optional.of(env.text("SPEEDY_LEASE", ""))
        .filter(lease -> !lease.isEmpty())
        .map(
            lease ->
                LeaderElectionConfigurationBuilder.aLeaderElectionConfiguration(lease)
                    .withLeaseNamespace(env.text("SPEEDY_POD_NAMESPACE", null))
                    .withIdentity(env.text("SPEEDY_POD_NAME", null))
                    .build());
  }

  private static InetSocketAddress address(String text) {
    URI parts = URI.create("//" + text);
    return new InetSocketAddress(parts.getHost(), parts.getPort());
  }

  private static int positive(String text) {
    int number = Integer.parseInt(text);
    if (number <= 0) {
      throw new IllegalArgumentException();
    }
    return number;
  }

  private record Environment(Map<String, String> variables) {
    String text(String name, @Nullable String fallback) {
      String value = variables.getOrDefault(name, "").strip();
      if (!value.isEmpty()) {
        return value;
      }
      if (fallback == null) {
        throw new IllegalArgumentException(name + " must be set.");
      }
      return fallback;
    }

    List<String> list(String name) {
      return Arrays.stream(text(name, "").split(","))
          .map(String::strip)
          .filter(item -> !item.isEmpty())
          .toList();
    }

    Duration millis(String name, String fallback) {
      return Duration.ofMillis(parsed(name, fallback, Settings::positive));
    }

    <T> T parsed(String name, String fallback, Function<String, T> parser) {
      String value = text(name, fallback);
      try {
        return parser.apply(value);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "%s cannot be '%s'. Give a value like %s.".formatted(name, value, fallback), e);
      }
    }
  }
}
