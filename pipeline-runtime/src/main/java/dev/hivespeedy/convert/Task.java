package dev.hivespeedy.convert;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.convert.dedup.KnownKeys;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.store.Store;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One piece of work that a build still needs from the convert job. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
sealed interface Task {
  /** Estimates the task's work, as the bytes of JSON that would take as long to convert. */
  long weight();

  /** The keys of the staged files or chunks that the task reads. */
  List<String> inputs();

  /**
   * Encodes staged files of one partition as chunks.
   *
   * @param knownKeys the keys whose rows are duplicates; null if the partition keeps duplicates
   */
  record Convert(List<FileStaged> files, @Nullable KnownKeys knownKeys) implements Task {
    long rows() {
      return files.stream().mapToLong(FileStaged::records).sum();
    }

    Partition partition() {
      return files.get(0).partition();
    }

    @Override
    public List<String> inputs() {
      return files.stream().map(FileStaged::key).toList();
    }

    @Override
    public long weight() {
      return files.stream().mapToLong(FileStaged::jsonBytes).sum();
    }
  }

  /**
   * Joins chunks into a prepared file.
   *
   * @param expiries how many of the build's uploads have expired, so that a second join of the same
   *     chunks is a different task
   */
  record Join(Partition partition, List<Chunk> chunks, int expiries) implements Task {
    @Override
    public List<String> inputs() {
      return chunks.stream().map(Chunk::key).toList();
    }

    /**
     * A join mostly waits for the store, so its weight is low and a batch may have several large
     * ones.
     */
    @Override
    public long weight() {
      return Math.min(chunks.stream().mapToLong(Chunk::bytes).sum(), 2L * Store.MIN_PART_BYTES) / 4;
    }
  }
}
