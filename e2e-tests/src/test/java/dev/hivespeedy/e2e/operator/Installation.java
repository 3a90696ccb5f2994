package dev.hivespeedy.e2e.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.e2e.servers.Server;
import dev.hivespeedy.operator.OperatorMain;
import io.fabric8.kubernetes.api.model.PodSpec;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The chart, installed by Helm, and the process that its Deployment would run: with that
 * Deployment's environment and service account.
 */
final class Installation implements AutoCloseable {
  private final ControlPlane cluster;
  private final String release;
  private final Helm helm;
  private final FakeWatchers watchers = new FakeWatchers();
  private final String address = "127.0.0.1:" + Server.freePort();
  private final Path log;
  private @Nullable Process process;

  /** The release gets a namespace of the same name. */
  Installation(ControlPlane cluster, String release, String... values) throws IOException {
    this.cluster = cluster;
    this.release = release;
    this.helm = new Helm(cluster.adminConfig());
    this.log = Files.writeString(Project.output().resolve("servers/" + release + ".log"), "");
    cluster.createNamespace(release);
    var install =
        new ArrayList<>(List.of("install", release, Helm.CHART.toString(), "-n", release));
    for (String value : values) {
      install.add("--set=" + value);
    }
    helm.run(install.toArray(String[]::new));
    Runtime.getRuntime().addShutdownHook(new Thread(this::kill));
    start();
  }

  FakeWatchers watchers() {
    return watchers;
  }

  PodSpec pod() {
    var deployments = cluster.admin().apps().deployments().inNamespace(release);
    return deployments.withName(release + "-operator").get().getSpec().getTemplate().getSpec();
  }

  String get(String path) throws IOException {
    var connection = URI.create("http://" + address + path).toURL().openConnection(Proxy.NO_PROXY);
    try (InputStream body = connection.getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  /** How many times this process has reconciled a table. */
  long passes() throws IOException {
    return get("/metrics")
        .lines()
        .filter(line -> line.startsWith("speedy_operator_reconcile_duration_seconds_count "))
        .mapToLong(line -> Long.parseLong(line.substring(line.indexOf(' ') + 1)))
        .findFirst()
        .orElseThrow();
  }

  void restart() throws IOException {
    kill();
    start();
  }

  private void start() throws IOException {
    var command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-Xmx256m",
            OperatorMain.class.getName());
    setEnvironment(command.environment());
    Process started =
        command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile())).start();
    process = started;
    await("the operator to start (see " + log + ")")
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .failFast("the operator has ended; see " + log, () -> !started.isAlive())
        .until(() -> get("/healthz").equals("ok\n"));
  }

  private void setEnvironment(Map<String, String> environment) throws IOException {
    PodSpec pod = pod();
    environment.clear();
    for (var variable : pod.getContainers().get(0).getEnv()) {
      environment.put(variable.getName(), requireNonNullElse(variable.getValue(), ""));
    }
    environment.put("CLASSPATH", System.getProperty("java.class.path"));
    environment.put(
        "KUBECONFIG", cluster.configOf(release, pod.getServiceAccountName()).toString());
    environment.put("KUBERNETES_AUTH_TRYSERVICEACCOUNT", "false");
    environment.put("SPEEDY_LISTEN", address);
    environment.put("SPEEDY_WATCHER_URL", watchers.urlTemplate());
    environment.put("SPEEDY_POLL_MILLIS", "100");
  }

  private void kill() {
    if (process != null) {
      process.destroyForcibly().onExit().join();
    }
  }

  @Override
  public void close() throws IOException {
    kill();
    watchers.close();
    helm.run("uninstall", release, "-n", release);
  }
}
