package dev.hivespeedy.convert;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.store.Store;
import java.util.List;

/** One step that a build still needs. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
sealed interface Task {
  /** About how much of a worker it takes, in bytes of JSON to convert. */
  long weight();

  /** The keys of the staged files or chunks that the task reads. */
  List<String> inputs();

  /** Encode staged files of one partition as chunks. */
  record Convert(List<FileStaged> files) implements Task {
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
   * Join chunks into a prepared file.
   *
   * @param expiries the build's so far, which tells joining again from joining the first time
   */
  record Join(Partition partition, List<Chunk> chunks, int expiries) implements Task {
    @Override
    public List<String> inputs() {
      return chunks.stream().map(Chunk::key).toList();
    }

    /** It mostly waits for the store, so a batch may have several of the largest. */
    @Override
    public long weight() {
      return Math.min(chunks.stream().mapToLong(Chunk::bytes).sum(), 2L * Store.MIN_PART_BYTES) / 4;
    }
  }
}
