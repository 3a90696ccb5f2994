package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ingest.message.Block;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.pipeline.staged.Frame;
import dev.hivespeedy.pipeline.staged.FrameWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Gathers the rows of one raw file at a time into compressed blocks, one buffer for each build and
 * partition, and chooses the writer of each block. Not thread-safe.
 */
final class BlockBuilder implements AutoCloseable {
  private static final int BLOCK_BYTES = 128 << 10;
  private static final int FIRST_BUFFER_BYTES = 1 << 10;

  private final int writers;
  private final int maxPartitions;
  private final MemoryBudget budget;
  private final Consumer<Block> ordinaryBlocks;
  private final Consumer<Block> largeBlocks;
  private final FrameWriter frames = new FrameWriter();

  /**
   * The key is the position of a build's period among those that the file feeds. A build's id would
   * make a simpler key, but then every new build would have to allocate its buffers again.
   */
  private final Map<Integer, BuildBuffers> builds = new HashMap<>();

  /** The buffers that may have records. A small file touches only a few of the partitions. */
  private final List<PartitionBuffer> touched = new ArrayList<>();

  private String rawFileKey = "";
  private long allocatedBytes;
  private long bytesAdded;

  /** Takes the records that the current raw file has for one build. */
  final class BuildBuffers {
    private final Map<Partition, PartitionBuffer> partitions = new HashMap<>();

    /** The partitions of the current raw file, until there are more than {@code maxPartitions}. */
    private final Set<Partition> partitionsOfFile = new HashSet<>();

    private BuildId build;

    private BuildBuffers(BuildId build) {
      this.build = build;
    }

    /** Adds a staged row or a reject, with its line feed. */
    void add(Partition partition, byte[] line, int offset, int length) {
      PartitionBuffer buffer = partitions.get(partition);
      if (buffer == null) {
        buffer = new PartitionBuffer(this, partition);
        partitions.put(partition, buffer);
      }
      // A buffer that is touched has already had a record of this file.
      if (!buffer.touched) {
        countPartition(partition);
      }
      append(buffer, line, offset, length);
    }

    /** Notes that the current raw file has a record of this partition. */
    void countPartition(Partition partition) {
      if (!hasTooManyPartitions()) {
        partitionsOfFile.add(partition);
      }
    }

    /** Whether the current raw file alone exceeds {@code maxPartitions}. */
    boolean hasTooManyPartitions() {
      return Partition.countFolders(partitionsOfFile) > maxPartitions;
    }
  }

  /** The JSON lines of one partition's next block. */
  private static final class PartitionBuffer {
    final BuildBuffers owner;
    final Partition partition;
    byte[] bytes = new byte[0];
    int length;
    int records;
    long bytesAdded;
    int blocks;
    boolean touched;

    PartitionBuffer(BuildBuffers owner, Partition partition) {
      this.owner = owner;
      this.partition = partition;
    }
  }

  /** A record above the budget's ordinary size goes to {@code largeBlocks}, in a block alone. */
  BlockBuilder(
      int writers,
      int maxPartitions,
      MemoryBudget budget,
      Consumer<Block> ordinaryBlocks,
      Consumer<Block> largeBlocks) {
    this.writers = writers;
    this.maxPartitions = maxPartitions;
    this.budget = budget;
    this.ordinaryBlocks = ordinaryBlocks;
    this.largeBlocks = largeBlocks;
  }

  /**
   * Begins a raw file. A frame holds records of one raw file, so the previous file's records are
   * sent.
   */
  void begin(String key) {
    flush();
    rawFileKey = key;
  }

  /** Returns where the current raw file's records for a build go. */
  BuildBuffers buffersOf(int periodPosition, BuildId build) {
    BuildBuffers buffers =
        builds.computeIfAbsent(periodPosition, unused -> new BuildBuffers(build));
    buffers.build = build;
    buffers.partitionsOfFile.clear();
    return buffers;
  }

  private void append(PartitionBuffer buffer, byte[] line, int offset, int length) {
    if (length > budget.ordinaryRecordBytes()) {
      byte[] alone = offset == 0 ? line : Arrays.copyOfRange(line, offset, offset + length);
      largeBlocks.accept(block(buffer, new Frame(rawFileKey, 1, alone, length)));
      return;
    }
    if (!buffer.touched) {
      buffer.touched = true;
      touched.add(buffer);
    }
    if (buffer.length + length > buffer.bytes.length) {
      makeRoom(buffer, length);
    }
    System.arraycopy(line, offset, buffer.bytes, buffer.length, length);
    buffer.length += length;

    buffer.records++;
    buffer.bytesAdded += length;
    bytesAdded += length;
    if (allocatedBytes > budget.blockBufferBytes()) {
      flush();
      builds.values().forEach(build -> build.partitions.clear());
      allocatedBytes = 0;
      bytesAdded = 0;
    }
  }

  private void makeRoom(PartitionBuffer buffer, int more) {
    if (buffer.length + more > BLOCK_BYTES) {
      send(buffer);
    }
    int size = buffer.bytes.length;
    if (buffer.length + more > size) {
      int doubled = Math.min(BLOCK_BYTES, Math.max(FIRST_BUFFER_BYTES, 2 * size));
      buffer.bytes = Arrays.copyOf(buffer.bytes, Math.max(doubled, buffer.length + more));
      allocatedBytes += buffer.bytes.length - size;
    }
  }

  /** Sends every buffered record. */
  void flush() {
    for (PartitionBuffer buffer : touched) {
      send(buffer);
      buffer.touched = false;
    }
    touched.clear();
  }

  private void send(PartitionBuffer buffer) {
    if (buffer.records > 0) {
      ordinaryBlocks.accept(
          block(buffer, new Frame(rawFileKey, buffer.records, buffer.bytes, buffer.length)));
      buffer.length = 0;
      buffer.records = 0;
    }
  }

  private Block block(PartitionBuffer buffer, Frame frame) {
    return new Block(
        writerOf(buffer),
        buffer.owner.build,
        buffer.partition,
        frame.records(),
        frame.length(),
        frames.write(frame));
  }

  /**
   * A partition normally has one writer, so that it has one open staged file. A partition with more
   * than half of a writer's fair share of the bytes is spread over several writers in turn. For
   * example, with 8 writers a partition that has 20% of the bytes goes to 4 of them.
   */
  private int writerOf(PartitionBuffer buffer) {
    long spread = Math.min(writers, 1 + 2L * writers * buffer.bytesAdded / (bytesAdded + 1));
    return Math.floorMod(buffer.partition.path().hashCode() + buffer.blocks++ % spread, writers);
  }

  @Override
  public void close() {
    frames.close();
  }
}
