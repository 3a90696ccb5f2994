package dev.hivespeedy.cli.rows;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.LongStream;
import org.apache.commons.io.function.Uncheck;

/** Sorts any number of hashes, and spills to disk what does not fit in memory. */
final class SortedHashes implements AutoCloseable {
  private final int maxInMemory;
  private final List<Path> spilled = new ArrayList<>();
  private final List<InputStream> open = new ArrayList<>();
  private final Queue<Run> runs = new PriorityQueue<>(Comparator.comparingLong(run -> run.head));
  private long[] buffer = new long[16];
  private int size;

  /** A sorted run of hashes. {@code head} is its next one. */
  private static final class Run {
    private final PrimitiveIterator.OfLong rest;
    private long head;

    Run(PrimitiveIterator.OfLong rest) {
      this.rest = rest;
    }
  }

  SortedHashes(int maxInMemory) {
    this.maxInMemory = maxInMemory;
  }

  void add(long hash) {
    if (size == maxInMemory) {
      spill();
    } else if (size == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * size, maxInMemory));
    }
    buffer[size++] = hash;
  }

  private void spill() {
    Arrays.sort(buffer, 0, size);
    try {
      Path file = Files.createTempFile("speedy-diff", null);
      spilled.add(file);
      try (var out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
        for (int i = 0; i < size; i++) {
          out.writeLong(buffer[i]);
        }
      }
    } catch (IOException e) {
      throw new IllegalStateException("Cannot sort in the temporary folder: " + e, e);
    }
    size = 0;
  }

  /** Sorts the hashes. Call it after the last {@link #add}, and before reading. */
  void sort() throws IOException {
    Arrays.sort(buffer, 0, size);
    advance(new Run(Arrays.stream(buffer, 0, size).iterator()));
    for (Path file : spilled) {
      var in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
      open.add(in);
      LongStream hashes =
          LongStream.range(0, maxInMemory).map(i -> Uncheck.getAsLong(in::readLong));
      advance(new Run(hashes.iterator()));
    }
  }

  boolean hasNext() {
    return !runs.isEmpty();
  }

  long peek() {
    return runs.element().head;
  }

  long next() {
    Run least = runs.remove();
    long hash = least.head;
    advance(least);
    return hash;
  }

  private void advance(Run run) {
    if (run.rest.hasNext()) {
      run.head = run.rest.nextLong();
      runs.add(run);
    }
  }

  @Override
  public void close() throws IOException {
    for (InputStream in : open) {
      in.close();
    }
    for (Path file : spilled) {
      Files.deleteIfExists(file);
    }
  }
}
