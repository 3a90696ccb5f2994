package dev.hivespeedy.ledger.model;

import static java.util.Map.entry;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.ledger.model.WorkEntry.BuildInvalidated;
import dev.hivespeedy.ledger.model.WorkEntry.Converted;
import dev.hivespeedy.ledger.model.WorkEntry.Expired;
import dev.hivespeedy.ledger.model.WorkEntry.Prepared;
import dev.hivespeedy.store.Upload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The state of a build's conversion, folded from its {@link WorkEntry work entries}. Of repeated
 * attempts, it keeps the first.
 */
public final class WorkLog {
  private final Set<String> converted = new HashSet<>();
  private final Map<Partition, List<Chunk>> chunks = new LinkedHashMap<>();
  private final List<RejectFile> rejects = new ArrayList<>();
  private final Map<String, Long> rejectedFrom = new HashMap<>();
  private final Map<String, Prepared> prepared = new LinkedHashMap<>();
  private final Set<String> joinedChunks = new HashSet<>();
  private final List<Upload> uploads = new ArrayList<>();
  private final Map<String, HiddenRecords> hiddenIn = new HashMap<>();

  private final Map<String, FailingTask> failing = new LinkedHashMap<>();
  private int chunkCount;
  private int expiries;
  private long rows;
  private @Nullable String invalidReason;

  public void add(WorkRecord record) {
    for (TaskFailure failure : record.failures()) {
      failing.merge(failure.input(), FailingTask.of(failure), FailingTask::plus);
    }
    record.entries().forEach(this::add);
    failing.keySet().removeIf(input -> converted.contains(input) || joinedChunks.contains(input));
  }

  public void add(WorkEntry entry) {
    if (entry instanceof Converted conversion) {
      addConversion(conversion);
    } else if (entry instanceof Prepared attempt) {
      addAttempt(attempt);
    } else if (entry instanceof Expired expired) {
      Prepared lost = prepared.remove(expired.key());
      if (lost != null) {
        lost.chunks().forEach(joinedChunks::remove);
        expiries++;
      }
    } else if (entry instanceof BuildInvalidated raised && invalidReason == null) {
      invalidReason = raised.reason();
    }
  }

  private void addConversion(Converted conversion) {
    // A conversion's chunks mix the rows of its staged files, so it counts for all of them or for
    // none.
    if (conversion.stagedFiles().stream().anyMatch(converted::contains)) {
      return;
    }

    conversion
        .hiddenIn()
        .forEach((key, hidden) -> hiddenIn.merge(key, hidden, HiddenRecords::plus));
    converted.addAll(conversion.stagedFiles());
    for (Chunk chunk : conversion.chunks()) {
      chunks.computeIfAbsent(conversion.partition(), unused -> new ArrayList<>()).add(chunk);
      chunkCount++;
      rows += chunk.rows();
    }
    rejects.addAll(conversion.rejects());
    conversion.rejectedFrom().forEach((key, count) -> rejectedFrom.merge(key, count, Long::sum));
  }

  private void addAttempt(Prepared attempt) {
    uploads.add(attempt.file().upload());
    if (attempt.chunks().stream().noneMatch(joinedChunks::contains)) {
      joinedChunks.addAll(attempt.chunks());
      prepared.put(attempt.file().key(), attempt);
    }
  }

  public boolean isConverted(LogEntry.FileStaged file) {
    return converted.contains(file.key());
  }

  /** Each partition's chunks, in the order in which they won. */
  public Map<Partition, List<Chunk>> chunks() {
    return Collections.unmodifiableMap(chunks);
  }

  public boolean isJoined(Chunk chunk) {
    return joinedChunks.contains(chunk.key());
  }

  public List<TableFile> preparedFiles() {
    return prepared.values().stream().map(Prepared::file).toList();
  }

  /** The uploads of all attempts, including those that came second. */
  public List<Upload> uploads() {
    return Collections.unmodifiableList(uploads);
  }

  public List<RejectFile> rejects() {
    return Collections.unmodifiableList(rejects);
  }

  public long rows() {
    return rows;
  }

  public long rejected() {
    return rejects.stream().mapToLong(RejectFile::records).sum();
  }

  /** The counts of all conversions. */
  public RowCounts counts() {
    return RowCounts.ofConversion(rows, rejected(), 0);
  }

  public long rejectedFrom(String rawFile) {
    return rejectedFrom.getOrDefault(rawFile, 0L);
  }

  public HiddenRecords hidden() {
    return hiddenIn.values().stream().reduce(HiddenRecords.NONE, HiddenRecords::plus);
  }

  public HiddenRecords hiddenIn(String rawFile) {
    return hiddenIn.getOrDefault(rawFile, HiddenRecords.NONE);
  }

  public int expiries() {
    return expiries;
  }

  public Optional<String> invalidReason() {
    return Optional.ofNullable(invalidReason);
  }

  /** The tasks that have failed and not succeeded since, by their first staged file or chunk. */
  public Map<String, FailingTask> failingTasks() {
    return Collections.unmodifiableMap(failing);
  }

  /** The first failing task that the period should be Held for. */
  public Optional<FailingTask> lastingFailure() {
    return failing.values().stream().filter(FailingTask::isLasting).findFirst();
  }

  boolean isAllJoined() {
    return joinedChunks.size() == chunkCount;
  }
}
