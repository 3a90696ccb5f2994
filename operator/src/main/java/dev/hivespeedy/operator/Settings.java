package dev.hivespeedy.operator;

import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.desired.Watcher;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.kubernetes.operator.api.spec.FlinkVersion;
import org.jspecify.annotations.Nullable;

/**
 * The operator's configuration, from its environment.
 *
 * @param namespaces empty for all
 * @param watcherUrl holds {@code {service}} and {@code {namespace}}
 */
record Settings(
    PipelineDefaults pipeline,
    Set<String> namespaces,
    InetSocketAddress listen,
    String watcherUrl,
    Duration pollInterval) {
  private static final String WATCHER_URL =
      "http://{service}.{namespace}.svc:" + Watcher.PORT + "/status";

  /** Throws IllegalArgumentException, naming the variable, if one is missing or malformed. */
  static Settings from(Map<String, String> environment) {
    var env = new Environment(environment);
    return new Settings(
        new PipelineDefaults(
            env.text("SPEEDY_PIPELINE_IMAGE", null),
            env.text("SPEEDY_PIPELINE_PULL_POLICY", "IfNotPresent"),
            env.list("SPEEDY_PIPELINE_PULL_SECRETS"),
            env.text("SPEEDY_JOB_SERVICE_ACCOUNT", "hive-speedy-job"),
            env.parsed("SPEEDY_FLINK_VERSION", "v1_19", FlinkVersion::valueOf)),
        Set.copyOf(env.list("SPEEDY_WATCH_NAMESPACES")),
        env.parsed("SPEEDY_LISTEN", "0.0.0.0:8080", Settings::address),
        env.parsed("SPEEDY_WATCHER_URL", WATCHER_URL, Settings::urlTemplate),
        env.parsed("SPEEDY_POLL_MILLIS", "5000", Settings::positiveMillis));
  }

  URI watcher(String namespace, String service) {
    return fill(watcherUrl, namespace, service);
  }

  private static URI fill(String template, String namespace, String service) {
    return URI.create(template.replace("{namespace}", namespace).replace("{service}", service));
  }

  private static String urlTemplate(String text) {
    URI sample = fill(text, "namespace", "service");
    if (!"http".equals(sample.getScheme()) || sample.getHost() == null) {
      throw new IllegalArgumentException();
    }
    return text;
  }

  private static InetSocketAddress address(String text) {
    URI parts = URI.create("//" + text);
    return new InetSocketAddress(parts.getHost(), parts.getPort());
  }

  private static Duration positiveMillis(String text) {
    int millis = Integer.parseInt(text);
    if (millis <= 0) {
      throw new IllegalArgumentException();
    }
    return Duration.ofMillis(millis);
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
