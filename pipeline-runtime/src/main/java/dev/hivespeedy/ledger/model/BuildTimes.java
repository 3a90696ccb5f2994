package dev.hivespeedy.ledger.model;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The times of the entries in a build's log. They serve the status and the metrics, and decide
 * nothing.
 */
public final class BuildTimes {
  /** When the number of files found first reached each count. */
  private final NavigableMap<Long, Instant> foundAt = new TreeMap<>();

  private final Map<String, Instant> stagedAt = new HashMap<>();
  private LogEntry.Found found = new LogEntry.Found(0, 0);
  private long bytesRead;
  private Arrivals arrivals = Arrivals.NONE;

  void add(LogEntry entry, Instant at) {
    if (entry instanceof LogEntry.Found more && more.files() > found.files()) {
      found = more;
      foundAt.put(more.files(), at);
    } else if (entry instanceof LogEntry.Receipt receipt) {
      bytesRead += receipt.file().size();
      arrivals = arrivals.plus(Arrivals.of(receipt, at));
    } else if (entry instanceof LogEntry.FileStaged file) {
      stagedAt.put(file.key(), at);
    }
  }

  public LogEntry.Found found() {
    return found;
  }

  /** When more than this many files had been found. */
  public Optional<Instant> foundBeyond(long files) {
    return Optional.ofNullable(foundAt.higherEntry(files)).map(Map.Entry::getValue);
  }

  public long bytesRead() {
    return bytesRead;
  }

  public Arrivals arrivals() {
    return arrivals;
  }

  public Instant stagedAt(LogEntry.FileStaged file) {
    return Objects.requireNonNull(stagedAt.get(file.key()));
  }
}
