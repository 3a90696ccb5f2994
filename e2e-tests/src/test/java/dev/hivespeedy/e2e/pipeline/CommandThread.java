package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.api.internal.LogFormat;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import org.apache.logging.log4j.core.config.Configurator;

/**
 * A speedy command on a thread of the test's JVM. A process spends seconds on loading and compiling
 * the classes that this JVM already has.
 *
 * <p>The JVM has one log and one {@code System.err}, and the command takes both while it runs. So
 * only one command can run here at a time.
 */
final class CommandThread extends Process {
  private static final Semaphore TURN = new Semaphore(1);
  private static final Duration TIME_TO_STOP = Duration.ofMinutes(1);

  /** What the JVM exits with when an error ends its main thread. */
  private static final int UNCAUGHT = 1;

  private final Thread thread;
  private volatile int status = UNCAUGHT;

  /** Waits for the command before it to end. */
  CommandThread(String[] arguments, Path out, Path err) throws IOException {
    var outFile = new PrintStream(new FileOutputStream(out.toFile()), true, UTF_8);
    var errFile = new PrintStream(new FileOutputStream(err.toFile()), true, UTF_8);
    TURN.acquireUninterruptibly();
    thread = new Thread(() -> run(arguments, outFile, errFile), "speedy");
    thread.setDaemon(true);
    thread.start();
  }

  static boolean isTaken() {
    return TURN.availablePermits() == 0;
  }

  private void run(String[] arguments, PrintStream out, PrintStream err) {
    PrintStream testsErr = System.err;
    try {
      logTo(err);
      status = dev.hivespeedy.cli.Speedy.execute(arguments, writer(out), writer(err));
    } catch (RuntimeException | Error e) {
      e.printStackTrace(err);
    } finally {
      System.setErr(testsErr);
      out.close();
      err.close();
      TURN.release();
    }
  }

  private static PrintWriter writer(PrintStream stream) {
    return new PrintWriter(stream, true, UTF_8);
  }

  /** The pattern is put back, since a command adds its table's name to it. */
  private static void logTo(PrintStream err) {
    System.setErr(err);
    System.setProperty(LogFormat.PATTERN_PROPERTY, LogFormat.TEXT.pattern());
    Configurator.reconfigure();
  }

  @Override
  public int waitFor() throws InterruptedException {
    thread.join();
    return status;
  }

  @Override
  public int exitValue() {
    if (thread.isAlive()) {
      throw new IllegalThreadStateException("The command is still running");
    }
    return status;
  }

  /** Interrupts the command until it ends. Unlike a kill, this lets it close what it has opened. */
  @Override
  public void destroy() {
    Instant deadline = Instant.now().plus(TIME_TO_STOP);
    try {
      while (thread.isAlive()) {
        if (Instant.now().isAfter(deadline)) {
          throw new IllegalStateException("The command did not stop when it was interrupted");
        }
        thread.interrupt();
        thread.join(2000);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public OutputStream getOutputStream() {
    return OutputStream.nullOutputStream();
  }

  @Override
  public InputStream getInputStream() {
    return InputStream.nullInputStream();
  }

  @Override
  public InputStream getErrorStream() {
    return InputStream.nullInputStream();
  }
}
