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
  private final Map<Partition, HashChange> hashes = new LinkedHashMap<>();
  private int chunkCount;
  private int expiries;
  private long rows;
  private long duplicates;
  private @Nullable BuildInvalidated invalidated;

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
    } else if (entry instanceof BuildInvalidated raised && invalidated == null) {
      invalidated = raised;
    }
  }

  private void addConversion(Converted conversion) {
    // A conversion's chunks mix the rows of its staged files, so it counts for all of them or for
    // none.
    if (conversion.stagedFiles().stream().anyMatch(converted::contains)) {
      return;
    }
    HashChange change = conversion.hashes();
    if (change != null) {
      // If another conversion has added keys meanwhile, this one may hold their rows a second time.
      if (!hashesOf(conversion.partition()).map(change::follows).orElse(true)) {
        return;
      }
      hashes.merge(conversion.partition(), change, HashChange::then);
      duplicates += conversion.duplicates();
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
    return RowCounts.ofConversion(rows, rejected(), duplicates);
  }

  /** The partition's hash files. Empty until a conversion has de-duplicated rows of it. */
  public Optional<List<HashFile>> hashesOf(Partition partition) {
    return Optional.ofNullable(hashes.get(partition)).map(HashChange::files);
  }

  /** The hash files of each partition in which rows have been de-duplicated. */
  public Map<Partition, List<HashFile>> hashes() {
    Map<Partition, List<HashFile>> files = new LinkedHashMap<>();
    hashes.forEach((partition, change) -> files.put(partition, change.files()));
    return files;
  }

  /**
   * Whether each partition's first conversion began with these hash files. The log itself cannot
   * tell which files a late build has to begin with.
   */
  public boolean wasCheckedAgainst(Map<Partition, List<HashFile>> committed) {
    return hashes.entrySet().stream()
        .allMatch(it -> it.getValue().follows(committed.getOrDefault(it.getKey(), List.of())));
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
    return Optional.ofNullable(invalidated).map(BuildInvalidated::reason);
  }

  /** Whether the build is invalid because a hash file of the committed revision is unusable. */
  public boolean foundHashesLost() {
    return invalidated != null && invalidated.hashesLost();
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
