package dev.hivespeedy.pipeline.rejects;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.SequenceWriter;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.pipeline.staged.Reject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.collections4.iterators.PeekingIterator;
import org.apache.commons.io.function.IOConsumer;

/**
 * Sorts any number of rejects by raw file and record number, so that one pass over each raw file
 * finds their records. What does not fit in memory goes to the temporary folder.
 */
final class SortedRejects implements AutoCloseable {
  private static final Comparator<Entry> ORDER =
      Comparator.comparing((Entry entry) -> entry.reject().source())
          .thenComparingLong(Entry::recordNumber);

  private final int maxInMemory;
  private final List<Entry> buffer = new ArrayList<>();
  private final List<Path> spilled = new ArrayList<>();
  private final List<MappingIterator<Entry>> open = new ArrayList<>();

  /** A reject, and the key of the reject file that has it. */
  record Entry(String file, Reject reject) {
    long recordNumber() {
      return Objects.requireNonNull(reject.recordNumber());
    }
  }

  SortedRejects(int maxInMemory) {
    this.maxInMemory = maxInMemory;
  }

  void add(Entry entry) throws IOException {
    if (buffer.size() == maxInMemory) {
      spill();
    }
    buffer.add(entry);
  }

  private void spill() throws IOException {
    buffer.sort(ORDER);
    Path file = Files.createTempFile("speedy-rejects", null);
    spilled.add(file);
    try (var compressed = new GZIPOutputStream(Files.newOutputStream(file));
        SequenceWriter entries = StoredJson.MAPPER.writer().writeValues(compressed)) {
      entries.writeAll(buffer);
    }
    buffer.clear();
  }

  /** Passes on all entries in order. Call it once, after the last {@link #add}. */
  void forEach(IOConsumer<Entry> action) throws IOException {
    buffer.sort(ORDER);
    Queue<PeekingIterator<Entry>> runs =
        new PriorityQueue<>(Comparator.comparing(PeekingIterator::peek, ORDER));
    enqueue(buffer.iterator(), runs);
    for (Path file : spilled) {
      MappingIterator<Entry> run =
          StoredJson.MAPPER
              .readerFor(Entry.class)
              .readValues(new GZIPInputStream(Files.newInputStream(file)));
      open.add(run);
      enqueue(run, runs);
    }
    while (!runs.isEmpty()) {
      PeekingIterator<Entry> least = runs.remove();
      action.accept(least.next());
      enqueue(least, runs);
    }
  }

  private static void enqueue(Iterator<Entry> run, Queue<PeekingIterator<Entry>> runs) {
    if (run.hasNext()) {
      runs.add(PeekingIterator.peekingIterator(run));
    }
  }

  @Override
  public void close() throws IOException {
    for (MappingIterator<Entry> run : open) {
      run.close();
    }
    for (Path file : spilled) {
      Files.deleteIfExists(file);
    }
  }
}
