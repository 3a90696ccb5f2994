package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.ChildProcesses;
import dev.hivespeedy.e2e.servers.Jvms;
import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * The speedy command. {@link #run} and {@link #startInThisJvm} call it in the test's JVM, which is
 * quick. The other ways start the launcher as a process, for a test of signals, of the environment
 * or of the JVM itself.
 */
public final class Speedy implements AutoCloseable {
  public static final Path LAUNCHER = Path.of(System.getProperty("speedy.launcher")).normalize();

  private static final String JAVA_OPTIONS = "SPEEDY_JAVA_OPTS";

  private final Process process;
  private final Path out;
  private final Path err;

  public record Result(int status, String out, String err) {
    public Result expect(int expected) {
      assertThat(status).as("exit status; it printed:%n%s%s", out, err).isEqualTo(expected);
      return this;
    }
  }

  /**
   * Its output goes to {@code <name>.out} and {@code <name>.err} in the folder {@code logs}.
   *
   * @param environment an empty value unsets the variable
   */
  public Speedy(Path logs, String name, Map<String, String> environment, Object... arguments)
      throws IOException {
    this(quickly(ClassArchive.option()), logs, name, environment, arguments);
  }

  /** With these options for the JVM alone, and none that only tests use. */
  public static Speedy asShipped(Path logs, String javaOptions, Object... arguments)
      throws IOException {
    return ofBuild(LAUNCHER, logs, javaOptions, arguments);
  }

  /** As {@link #asShipped}, for the build that has this launcher. */
  public static Speedy ofBuild(Path launcher, Path logs, String javaOptions, Object... arguments)
      throws IOException {
    return new Speedy(launcher, "", logs, "speedy", Map.of(JAVA_OPTIONS, javaOptions), arguments);
  }

  static String quickly(String archiveOption) {
    return String.join(" ", Jvms.QUICK_START) + " " + archiveOption;
  }

  Speedy(
      String testOptions,
      Path logs,
      String name,
      Map<String, String> environment,
      Object... arguments)
      throws IOException {
    this(LAUNCHER, testOptions, logs, name, environment, arguments);
  }

  private Speedy(
      Path launcher,
      String testOptions,
      Path logs,
      String name,
      Map<String, String> environment,
      Object... arguments)
      throws IOException {
    out = Files.createDirectories(logs).resolve(name + ".out");
    err = logs.resolve(name + ".err");
    List<String> command = new ArrayList<>(List.of(launcher.toString()));
    List.of(arguments).forEach(argument -> command.add(argument.toString()));
    var builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("XDG_CACHE_HOME", logs.resolve("cache").toString());
    // Short runs end sooner without the optimising compiler.
    String chosen = environment.getOrDefault(JAVA_OPTIONS, "-Xmx1g -XX:TieredStopAtLevel=1");
    builder.environment().putAll(environment);
    builder.environment().put(JAVA_OPTIONS, testOptions + " " + chosen);
    environment.keySet().forEach(variable -> builder.environment().remove(variable, ""));
    process = builder.start();
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
  }

  private Speedy(Path logs, String name, String[] arguments) throws IOException {
    out = Files.createDirectories(logs).resolve(name + ".out");
    err = logs.resolve(name + ".err");
    process = new CommandThread(arguments, out, err);
  }

  /** For a test that goes by the clock: the first start after a build is otherwise a slow one. */
  public static void prepare() throws IOException {
    ClassArchive.option();
  }

  public static Speedy start(Object... arguments) {
    return startWith(Map.of(), arguments);
  }

  /**
   * Closing it interrupts the command, and does not kill it. While another command runs in this
   * JVM, this one becomes a process, so that their logs do not mix.
   */
  public static Speedy startInThisJvm(Object... arguments) throws IOException {
    if (CommandThread.isTaken()) {
      return start(arguments);
    }
    return new Speedy(
        Project.output().resolve("speedy"),
        "thread-" + UUID.randomUUID(),
        Stream.of(arguments).map(Object::toString).toArray(String[]::new));
  }

  static Speedy startWith(Map<String, String> environment, Object... arguments) {
    try {
      return new Speedy(
          Project.output().resolve("speedy"), "run-" + UUID.randomUUID(), environment, arguments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Result run(Object... arguments) throws IOException, InterruptedException {
    try (Speedy speedy = startInThisJvm(arguments)) {
      return speedy.end();
    }
  }

  public Result end() throws IOException, InterruptedException {
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("speedy ended; see %s", err).isTrue();
    return new Result(process.exitValue(), Files.readString(out), log());
  }

  public String log() throws IOException {
    return Files.readString(err);
  }

  public Duration cpu() {
    return Jvms.cpu(process);
  }

  public long pid() {
    return process.pid();
  }

  public boolean isAlive() {
    return process.isAlive();
  }

  /** Sends a signal, such as {@code STOP}. */
  public void signal(String name) throws IOException, InterruptedException {
    assertThat(process.isAlive()).as("speedy is alive for SIG%s; see %s", name, err).isTrue();
    Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
    assertThat(kill.waitFor()).as("SIG%s reached speedy; see %s", name, err).isZero();
  }

  /** Ends a process as {@code kill -9} does. */
  @Override
  public void close() {
    ChildProcesses.kill(process);
  }
}
