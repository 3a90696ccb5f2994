package dev.hivespeedy.e2e.operator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.servers.ChildProcesses;
import dev.hivespeedy.e2e.servers.Server;
import dev.hivespeedy.operator.OperatorMain;
import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** One replica of the operator. */
final class OperatorProcess implements AutoCloseable {
  private final String address = "127.0.0.1:" + Server.freePort();
  private final Process process;
  private final boolean recordsClasses;

  OperatorProcess(List<String> jvmOptions, Map<String, String> environment, Path log)
      throws IOException {
    recordsClasses = jvmOptions.contains(OperatorClasses.RECORD);
    var command =
        new ProcessBuilder(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.command().addAll(jvmOptions);
    command.command().add(OperatorMain.class.getName());
    command.environment().clear();
    command.environment().putAll(environment);
    command.environment().put("SPEEDY_LISTEN", address);
    process =
        command.redirectErrorStream(true).redirectOutput(Redirect.appendTo(log.toFile())).start();
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    await("the operator to start (see " + log + ")")
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .failFast("the operator has ended; see " + log, () -> !process.isAlive())
        .until(() -> get("/healthz").equals("ok\n"));
  }

  String address() {
    return address;
  }

  String get(String path) throws IOException {
    var connection = URI.create("http://" + address + path).toURL().openConnection(Proxy.NO_PROXY);
    try (InputStream body = connection.getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  /** How many times it has reconciled a table. */
  long passes() throws IOException {
    return number(get("/metrics"), "speedy_operator_reconcile_duration_seconds_count ");
  }

  /** The most memory that it has had resident. Linux only. */
  long peakMebibytes() throws IOException {
    return number(Files.readString(Path.of("/proc/" + process.pid() + "/status")), "VmHWM:") >> 10;
  }

  Duration cpu() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  private static long number(String text, String label) {
    String line = text.lines().filter(each -> each.startsWith(label)).findFirst().orElseThrow();
    return Long.parseLong(line.replaceAll("\\D", ""));
  }

  @Override
  public void close() {
    if (recordsClasses) {
      OperatorClasses.finishArchive(process);
    }
    ChildProcesses.kill(process);
  }
}
