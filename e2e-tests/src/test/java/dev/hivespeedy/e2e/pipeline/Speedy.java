package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Project;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The speedy command as a process, the way a user runs it. */
final class Speedy implements AutoCloseable {
  private final Process process;
  private final Path out;
  private final Path err;

  record Result(int status, String out, String err) {
    Result expect(int expected) {
      assertThat(status).as("exit status; it printed:%n%s%s", out, err).isEqualTo(expected);
      return this;
    }
  }

  private Speedy(Object... arguments) throws IOException {
    Path logs = Files.createDirectories(Project.output().resolve("speedy"));
    out = Files.createTempFile(logs, "run-", ".out");
    err = Path.of(out.toString().replaceAll("out$", "err"));
    List<String> command = new ArrayList<>(List.of(System.getProperty("speedy.launcher")));
    List.of(arguments).forEach(argument -> command.add(argument.toString()));
    var builder =
        new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
    builder.environment().put("XDG_CACHE_HOME", logs.resolve("cache").toString());
    // Short runs end sooner without the optimising compiler.
    builder.environment().put("SPEEDY_JAVA_OPTS", "-Xmx1g -XX:TieredStopAtLevel=1");
    process = builder.start();
  }

  static Speedy start(Object... arguments) {
    try {
      return new Speedy(arguments);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Result run(Object... arguments) throws IOException, InterruptedException {
    try (Speedy speedy = start(arguments)) {
      return speedy.end();
    }
  }

  Result end() throws IOException, InterruptedException {
    assertThat(process.waitFor(5, TimeUnit.MINUTES)).as("speedy ended; see %s", err).isTrue();
    return new Result(process.exitValue(), Files.readString(out), log());
  }

  String log() throws IOException {
    return Files.readString(err);
  }

  /** As {@code kill -9} does. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
