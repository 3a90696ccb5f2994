package dev.hivespeedy.e2e.servers;

import static org.awaitility.Awaitility.await;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** A server's process and its scratch folder, both of which end with the JVM. */
public final class Server {
  private final String name;
  private final Path folder;
  private final Path log;
  private Process process;

  /** Its output goes to {@code e2e-tests/target/servers/<name>-<fork>.log}, and stays. */
  public Server(String name) {
    this.name = name;
    try {
      Path servers = Files.createDirectories(Project.output().resolve("servers"));
      this.folder =
          Files.createTempDirectory(
              Path.of(System.getProperty("speedy.scratch", servers.toString())), name + "-");
      this.log = servers.resolve(name + "-" + Integer.getInteger("speedy.fork", 1) + ".log");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static int freePort() {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path folder() {
    return folder;
  }

  /** Returns once {@code ready} gives true; an exception from it means "not yet". */
  public void start(ProcessBuilder command, Callable<Boolean> ready) {
    // Most of the servers are written in Go, and by default spend much of their time on garbage.
    command.environment().putIfAbsent("GOGC", "400");
    try {
      process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(this::stop));
    await(name + " to start (see " + log + ")")
        .atMost(Duration.ofMinutes(2))
        .ignoreExceptions()
        .failFast(name + " has ended; see " + log, () -> !process.isAlive())
        .until(ready);
  }

  /** May be repeated. */
  public void stop() {
    List<ProcessHandle> workers = process.descendants().toList();
    ChildProcesses.kill(process);
    workers.forEach(ProcessHandle::destroyForcibly);
    if (!Files.exists(folder)) {
      return;
    }
    try (Stream<Path> files = Files.walk(folder)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
