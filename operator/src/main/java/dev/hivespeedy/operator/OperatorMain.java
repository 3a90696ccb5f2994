package dev.hivespeedy.operator;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hivespeedy.api.internal.LogFormat;
import dev.hivespeedy.operator.metrics.OperatorMetrics;
import dev.hivespeedy.operator.reconcile.TableReconciler;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.javaoperatorsdk.operator.Operator;
import java.io.IOException;
import java.time.Clock;
import org.slf4j.LoggerFactory;

/** Starts the operator. */
public final class OperatorMain {
  private static final int FAILED = 1;
  private static final int WRONG_USAGE = 2;
  private static final int RECONCILER_THREADS = 8;

  private OperatorMain() {}

  public static void main(String[] args) {
    // Name the file explicitly, because the Flink operator's API jar has a log4j2.properties too.
    System.getProperties()
        .putIfAbsent(
            "log4j2.configurationFile", "classpath:dev/hivespeedy/operator/log4j2.properties");
    Settings settings;
    try {
      settings = Settings.from(System.getenv());
    } catch (IllegalArgumentException e) {
      System.err.println(e.getMessage());
      System.exit(WRONG_USAGE);
      return;
    }
    System.setProperty(
        LogFormat.PATTERN_PROPERTY, settings.tables().pipeline().logFormat().pattern());
    try {
      start(settings);
    } catch (IOException | RuntimeException e) {
      LoggerFactory.getLogger(OperatorMain.class).error("The operator cannot start", e);
      System.exit(FAILED);
    }
  }

  private static void start(Settings settings) throws IOException {
    KubernetesClient client = client();
    var metrics = new OperatorMetrics(Clock.systemUTC());
    var operator =
        new Operator(
            config -> {
              config
                  .withKubernetesClient(client)
                  .withConcurrentReconciliationThreads(RECONCILER_THREADS)
                  // A deleted namespace must not stop the operator from watching the others.
                  .withStopOnInformerErrorDuringStartup(false)
                  .withCacheSyncTimeout(settings.syncTimeout());
              settings.election().ifPresent(config::withLeaderElectionConfiguration);
            });
    operator.register(
        new TableReconciler(client, settings.tables(), metrics, Clock.systemUTC()),
        config -> {
          if (!settings.namespaces().isEmpty()) {
            config.settingNamespaces(settings.namespaces());
          }
        });
    operator.start();
    Endpoints.serve(settings.listen(), operator.getRuntimeInfo(), metrics);
  }

  private static KubernetesClient client() {
    // The API server responds with 500 to a field that a CRD does not know. With the default of ten
    // retries, a table with such a mistake would block a reconciler thread for 20 s at a time.
    Config config = new ConfigBuilder().withRequestRetryBackoffLimit(1).build();
    // Be lenient: after a downgrade, statuses contain what a newer operator wrote.
    var mapper =
        JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.READ_UNKNOWN_ENUM_VALUES_AS_NULL)
            .build();
    return new KubernetesClientBuilder()
        .withConfig(config)
        .withKubernetesSerialization(new KubernetesSerialization(mapper, true))
        .build();
  }
}
