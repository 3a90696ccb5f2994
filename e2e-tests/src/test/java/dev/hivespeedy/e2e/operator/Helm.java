package dev.hivespeedy.e2e.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Programs;
import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs {@code helm}, out of reach of the user's own settings and clusters. */
final class Helm {
  static final Path CHART = Project.root().resolve("helm/hive-speedy");

  private static final Path HOME = Project.output().resolve("helm");

  private final Path program = Programs.require("helm");
  private final Path kubeconfig;

  record Result(int status, String output) {}

  Helm(Path kubeconfig) {
    this.kubeconfig = kubeconfig;
  }

  static Helm withoutCluster() {
    return new Helm(HOME.resolve("no-kubeconfig"));
  }

  /** Returns the output, and fails the test if Helm fails. */
  String run(String... arguments) throws IOException {
    Result result = attempt(arguments);
    assertThat(result.status()).as(result.output()).isZero();
    return result.output();
  }

  Result attempt(String... arguments) throws IOException {
    var command = new ProcessBuilder(program.toString()).redirectErrorStream(true);
    command.command().addAll(List.of(arguments));
    command.environment().clear();
    command.environment().put("HOME", HOME.toString());
    command.environment().put("KUBECONFIG", kubeconfig.toString());
    Process process = command.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.onExit().join().exitValue(), output);
  }
}
