package dev.hivespeedy.e2e.operator;

import static java.util.Objects.requireNonNullElse;

import dev.hivespeedy.e2e.servers.Jvms;
import dev.hivespeedy.e2e.servers.Project;
import io.fabric8.kubernetes.api.model.PodSpec;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The chart, installed by Helm, and the process that its Deployment would run: with that
 * Deployment's environment and service account. The release has a namespace of the same name.
 */
final class Installation implements AutoCloseable {
  /** How the process differs from a real one. */
  record Tuning(List<String> jvmOptions, Map<String, String> environment) {
    static final Tuning HASTY =
        new Tuning(
            Stream.concat(Jvms.SHORT_LIVED.stream(), Stream.of("-Xmx256m")).toList(),
            Map.of("SPEEDY_POLL_MILLIS", "200", "SPEEDY_STOP_MILLIS", "4000"));

    Tuning with(String variable, String value) {
      Map<String, String> more = new HashMap<>(environment);
      more.put(variable, value);
      return new Tuning(jvmOptions, more);
    }
  }

  private final ControlPlane cluster = ControlPlane.shared();
  private final Helm helm = new Helm(cluster.adminConfig());
  private final FakePods pods = new FakePods();
  private final String release;
  private final Tuning tuning;
  private final Path log;
  private OperatorProcess process;

  Installation(String release, Tuning tuning, String... values)
      throws IOException, GeneralSecurityException {
    this.release = release;
    this.tuning = tuning;
    this.log = Files.writeString(Project.output().resolve("servers/" + release + ".log"), "");
    cluster.createNamespace(release);
    helm("install", values);
    process = replica("first");
  }

  /** For the tables of the release's own namespace alone. */
  static Installation confined(String release, Tuning tuning)
      throws IOException, GeneralSecurityException {
    return new Installation(
        release, tuning, "watchNamespaces={" + release + "}", "jobNamespaces={" + release + "}");
  }

  FakePods pods() {
    return pods;
  }

  OperatorProcess process() {
    return process;
  }

  String log() throws IOException {
    return Files.readString(log);
  }

  TestTable table(String name) {
    return new TestTable(cluster.admin(), release, name);
  }

  /** A new table whose jobs both run. */
  TestTable running(String name, String moreSpec) {
    TestTable table = table(name).create(moreSpec);
    table.deployBoth();
    table.awaitReason("Running");
    return table;
  }

  TestTable running(String name) {
    return running(name, "");
  }

  PodSpec pod() {
    var deployments = cluster.admin().apps().deployments().inNamespace(release);
    return deployments.withName(release + "-operator").get().getSpec().getTemplate().getSpec();
  }

  void restart() throws IOException {
    process.close();
    process = replica("first");
  }

  /** Runs {@code helm upgrade}, and replaces the process as the Deployment would. */
  void upgrade(String... values) throws IOException {
    helm("upgrade", values);
    restart();
  }

  /** A pod that comes back under its name takes its lease up again at once. */
  OperatorProcess replica(String podName) throws IOException {
    PodSpec pod = pod();
    Map<String, String> environment = new HashMap<>(tuning.environment());
    for (var variable : pod.getContainers().get(0).getEnv()) {
      environment.put(
          variable.getName(),
          variable.getValueFrom() == null ? requireNonNullElse(variable.getValue(), "") : podName);
    }
    environment.put("CLASSPATH", OperatorClasses.path());
    environment.put(
        "KUBECONFIG", cluster.configOf(release, pod.getServiceAccountName()).toString());
    environment.put("KUBERNETES_AUTH_TRYSERVICEACCOUNT", "false");
    environment.putIfAbsent("SPEEDY_WATCHER_URL", pods.urlTemplate() + "/status");
    environment.put("SPEEDY_FLINK_URL", pods.urlTemplate());
    List<String> options = new ArrayList<>(tuning.jvmOptions());
    if (options.containsAll(Jvms.SHORT_LIVED)) {
      options.addAll(OperatorClasses.archiveOptions());
    }
    return new OperatorProcess(options, environment, log);
  }

  private void helm(String verb, String... values) throws IOException {
    var command = new ArrayList<>(List.of(verb, release, Helm.CHART.toString(), "-n", release));
    if (verb.equals("upgrade")) {
      command.add("--reuse-values");
    }
    for (String value : values) {
      command.add("--set=" + value);
    }
    helm.run(command.toArray(String[]::new));
  }

  /** Leaves no table or job for the next test's operator to find. */
  @Override
  public void close() throws IOException {
    process.close();
    pods.close();
    for (var kind :
        List.of(TestTable.tables(cluster.admin()), TestTable.deployments(cluster.admin()))) {
      for (var object : kind.inAnyNamespace().list().getItems()) {
        var resource = kind.inNamespace(object.getMetadata().getNamespace()).resource(object);
        resource.patch(
            PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\": {\"finalizers\": null}}");
        resource.delete();
      }
    }
    helm.run("uninstall", release, "-n", release);
  }
}
