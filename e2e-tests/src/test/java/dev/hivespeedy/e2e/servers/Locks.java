package dev.hivespeedy.e2e.servers;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.function.IOSupplier;

/** Lets tests that run side by side make something once, and share it. */
public final class Locks {
  /** A file's lock keeps other JVMs out, but not other threads. */
  private static final Map<Path, Object> MONITORS = new ConcurrentHashMap<>();

  private Locks() {}

  public static <T> T holding(Path file, IOSupplier<T> work) throws IOException {
    synchronized (MONITORS.computeIfAbsent(file, unused -> new Object())) {
      try (var lock = FileChannel.open(file, CREATE, WRITE)) {
        lock.lock();
        return work.get();
      }
    }
  }
}
