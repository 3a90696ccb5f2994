package dev.hivespeedy.e2e.servers;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What the JVMs that tests start have in common. */
public final class Jvms {
  /** Huge pages save a tenth of a start. Only Linux has the option. */
  public static final List<String> QUICK_START =
      System.getProperty("os.name").equals("Linux")
          // The JVM's own warnings would go to standard output.
          ? List.of("-XX:+UseTransparentHugePages", "-XX:-PrintWarnings", "-Xlog:disable")
          : List.of();

  /** For a JVM that lives for seconds, and spends them on loading classes. */
  public static final List<String> SHORT_LIVED =
      Stream.concat(
              QUICK_START.stream(),
              Stream.of(
                  "-XX:TieredStopAtLevel=1",
                  "-XX:+UseSerialGC",
                  "-XX:+UnlockDiagnosticVMOptions",
                  "-XX:-BytecodeVerificationRemote"))
          .toList();

  private Jvms() {}

  /** User and system time so far, of all threads: compilers and garbage collectors too. */
  public static Duration cpu(Process process) {
    return process.info().totalCpuDuration().orElseThrow();
  }
}
