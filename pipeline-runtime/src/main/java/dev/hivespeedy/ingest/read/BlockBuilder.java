package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ingest.message.Block;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.pipeline.staged.Frame;
import dev.hivespeedy.pipeline.staged.FrameWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Gathers the records of one raw file at a time into blocks, by build and partition. */
public final class BlockBuilder implements AutoCloseable {
  private static final int BLOCK_BYTES = 128 << 10;
  private static final int FIRST_BUFFER_BYTES = 1 << 10;

  /** With enough heap, 300 partitions have a whole block each. */
  private static final long BUDGET_BYTES =
      Math.min(48 << 20, Runtime.getRuntime().maxMemory() / 20);

  private final int writers;
  private final Consumer<Block> out;
  private final FrameWriter frames = new FrameWriter();

  /**
   * By the place of their period among those that the file feeds, so that buffers outlast a build.
   */
  private final Map<Integer, Share> shares = new HashMap<>();

  /** Those that may have records. A small file touches few of the partitions. */
  private final List<Lines> touched = new ArrayList<>();

  private String source = "";

  private long bufferBytes;
  private long bytesAdded;

  /** What one build gets of the file. */
  final class Share {
    private final Map<Partition, Lines> partitions = new HashMap<>();
    private BuildId build;

    private Share(BuildId build) {
      this.build = build;
    }

    void add(Partition partition, byte[] record, int offset, int length) {
      Lines lines = partitions.get(partition);
      if (lines == null) {
        lines = new Lines(this, partition);
        partitions.put(partition, lines);
      }
      append(lines, record, offset, length);
    }
  }

  private static final class Lines {
    final Share share;
    final Partition partition;
    byte[] bytes = new byte[0];
    int length;
    int records;
    long bytesAdded;
    int blocks;
    boolean touched;

    Lines(Share share, Partition partition) {
      this.share = share;
      this.partition = partition;
    }
  }

  public BlockBuilder(int writers, Consumer<Block> out) {
    this.writers = writers;
    this.out = out;
  }

  /** Ends the blocks of the file before. */
  void begin(String key) {
    flush();
    source = key;
  }

  /** For the file that has just begun. */
  Share share(int place, BuildId build) {
    Share share = shares.computeIfAbsent(place, unused -> new Share(build));
    share.build = build;
    return share;
  }

  private void append(Lines lines, byte[] record, int offset, int length) {

    if (!lines.touched) {
      lines.touched = true;
      touched.add(lines);
    }
    if (lines.length + length >= lines.bytes.length) {
      makeRoom(lines, length + 1);
    }
    System.arraycopy(record, offset, lines.bytes, lines.length, length);
    lines.length += length;
    lines.bytes[lines.length++] = '\n';
    lines.records++;
    lines.bytesAdded += length;
    bytesAdded += length;
    if (bufferBytes > BUDGET_BYTES) {
      flush();
      shares.values().forEach(share -> share.partitions.clear());
      bufferBytes = 0;
      bytesAdded = 0;
    }
  }

  private void makeRoom(Lines lines, int more) {
    if (lines.length + more > BLOCK_BYTES) {
      emit(lines);
    }
    int size = lines.bytes.length;
    if (lines.length + more > size) {
      int doubled = Math.min(BLOCK_BYTES, Math.max(FIRST_BUFFER_BYTES, 2 * size));
      lines.bytes = Arrays.copyOf(lines.bytes, Math.max(doubled, lines.length + more));
      bufferBytes += lines.bytes.length - size;
    }
  }

  void flush() {
    for (Lines lines : touched) {
      emit(lines);
      lines.touched = false;
    }
    touched.clear();
  }

  private void emit(Lines lines) {
    if (lines.records == 0) {
      return;
    }
    byte[] frame = frames.write(new Frame(source, lines.records, lines.bytes, lines.length));
    out.accept(
        new Block(
            writerOf(lines),
            lines.share.build,
            lines.partition,
            lines.records,
            lines.length,
            frame));

    lines.length = 0;
    lines.records = 0;
  }

  /**
   * A partition has one writer, so that it has one open file. One that would take more than half of
   * a writer's fair share goes to as many in turn as it needs.
   */
  private int writerOf(Lines lines) {
    long lanes = Math.min(writers, 1 + 2L * writers * lines.bytesAdded / (bytesAdded + 1));
    return Math.floorMod(lines.partition.path().hashCode() + lines.blocks++ % lanes, writers);
  }

  @Override
  public void close() {
    frames.close();
  }
}
