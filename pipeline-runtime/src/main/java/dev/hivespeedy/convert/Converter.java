package dev.hivespeedy.convert;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.memory.SharedMemory.Reservation;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.staged.Frame;
import dev.hivespeedy.pipeline.staged.FrameReader;
import dev.hivespeedy.pipeline.staged.Reject;
import dev.hivespeedy.pipeline.staged.RejectWriter;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.StoreException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Runs one convert task: it encodes the task's staged files as chunks, and checks them against the
 * counts and checksums in the ledger.
 */
final class Converter {
  /** A chunk is held in memory until it is uploaded. */
  private static final long MAX_CHUNK_BYTES = 32 << 20;

  private final PipelineStores stores;
  private final Build build;
  private final TableFormat format;
  private final MemoryBudget budget;
  private final Task.Convert task;
  private final long jsonBytes;
  private final long chunkBytes;
  private final List<Chunk> chunks = new ArrayList<>();
  private final Map<String, Long> rejectedFrom = new TreeMap<>();
  private final Map<String, HiddenRecords> hiddenIn = new TreeMap<>();

  private ConversionMemory memory;
  private @Nullable Reservation reservation;
  private @Nullable ChunkEncoder encoder;

  Converter(
      PipelineStores stores,
      Build build,
      TableFormat format,
      MemoryBudget budget,
      Task.Convert task) {

    this.stores = stores;
    this.build = build;
    this.format = format;
    this.budget = budget;
    this.task = task;
    jsonBytes = task.files().stream().mapToLong(FileStaged::jsonBytes).sum();
    memory = ConversionMemory.of(budget, format, jsonBytes, ConversionMemory.ORDINARY_FRAME_BYTES);
    // This is at most an eighth of the target, and a chunk can end at twice that. So whole chunks
    // can always fill a table file to three quarters without passing the target.
    chunkBytes = Math.min(MAX_CHUNK_BYTES, build.targetFileBytes() / 8);
  }

  WorkEntry convert() {
    FileStaged current = task.files().get(0);
    try (var rejects = new RejectWriter(stores, build.id())) {
      reservation = budget.shared().reserve(memory.totalBytes());
      for (FileStaged file : task.files()) {
        current = file;
        encode(file, rejects);
      }
      finishChunk();
      long records = chunks.stream().mapToLong(Chunk::rows).sum() + rejects.records();
      if (records != task.files().stream().mapToLong(FileStaged::records).sum()) {
        throw new IOException("its count is not the ledger's");
      }
      return new WorkEntry.Converted(
          task.files().stream().map(FileStaged::key).toList(),
          task.partition(),
          chunks,
          rejects.finish(),
          rejectedFrom,
          hiddenIn);
    } catch (IOException | StoreException.Gone e) {
      String name = stores.staging().location().describe(current.key());
      return new WorkEntry.BuildInvalidated(
          "the staged file " + name + " is unusable: " + e.getMessage());
    } finally {
      releaseMemory();
    }
  }

  private void encode(FileStaged file, RejectWriter rejects) throws IOException {
    try (var stored = Checksum.checking(open(file))) {
      var frames = new FrameReader(stored, this::reserveForFrame);
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if (file.partition().equals(Partition.REJECTS)) {
          addRejects(frame, rejects);
        } else {
          addRows(frame, rejects);
        }
      }
      if (!Checksum.finish(stored).equals(file.checksum())) {
        throw new IOException("its checksum is not the ledger's");
      }
    } catch (FrameReader.NewerVersionException e) {
      // Invalidating the build would delete the file. That is right if the version byte is damaged,
      // but not if a newer release wrote the file.
      if (Checksum.of(open(file)).equals(file.checksum())) {
        throw e.refusalOf(stores.staging().location().describe(file.key()));
      }
      throw e;
    }
  }

  private InputStream open(FileStaged file) {
    return stores.staging().open(file.key(), 0, file.bytes());
  }

  /** Before a frame that is larger than planned is read, this exchanges the reservation. */
  private void reserveForFrame(int frameBytes) {
    if (frameBytes > memory.frameBytes()) {
      // Two tasks that each kept their reservation while they waited for more would deadlock.
      finishChunk();
      releaseMemory();
      memory = ConversionMemory.of(budget, format, jsonBytes, frameBytes);
      reservation = budget.shared().reserve(memory.totalBytes());
    }
  }

  private void releaseMemory() {
    if (reservation != null) {
      reservation.close();
    }
    if (encoder != null) {
      encoder.close();
      encoder = null;
    }
  }

  /** The ingest job stages the records that it rejects as the JSON lines of {@link Reject}s. */
  private void addRejects(Frame frame, RejectWriter rejects) throws IOException {
    String lines = new String(frame.lines(), 0, frame.length(), StandardCharsets.UTF_8);
    for (String line : lines.lines().toList()) {
      reject(frame, Reject.parse(line), rejects);
    }
  }

  private void addRows(Frame frame, RejectWriter rejects) {
    if (encoder == null) {
      encoder = format.newEncoder(Math.min(chunkBytes, memory.chunkHeapBytes()));
    }
    ChunkEncoder open = encoder;
    open.add(
        frame.lines(),
        0,
        frame.length(),
        (recordNumber, why) -> {
          String source = stores.source().location().describe(frame.source());
          reject(frame, Reject.of(source, recordNumber, why), rejects);
        });

    if (open.size() >= chunkBytes || open.heapBytes() > memory.chunkHeapBytes()) {
      finishChunk();
    }
  }

  private void reject(Frame frame, Reject reject, RejectWriter rejects) {
    rejects.add(reject);
    rejectedFrom.merge(frame.source(), 1L, Long::sum);
    if (reject.hidden() != null) {
      hiddenIn.merge(frame.source(), reject.hidden(), HiddenRecords::plus);
    }
  }

  /** The next chunk gets a new encoder, because an encoder's buffers never shrink. */
  private void finishChunk() {
    if (encoder != null) {
      try (ChunkEncoder finished = encoder) {
        encoder = null;
        put(finished.finish());
      }
    }
  }

  private void put(ChunkEncoder.Encoded encoded) {
    if (encoded.rows() > 0) {
      String key = FileKeys.newChunk(build.id(), stores.nonce());
      Optional<String> etag = stores.staging().put(key, encoded.bytes());
      ByteBuffer rowGroups = encoded.rowGroups();
      byte[] index = encoded.index().bytes();
      chunks.add(
          new Chunk(
              key,
              rowGroups.remaining(),
              encoded.rows(),
              Checksum.of(rowGroups),
              index.length == 0
                  ? null
                  : new Chunk.Index(index.length, Checksum.of(index, 0, index.length)),
              etag.flatMap(tag -> ChunkCopies.version(tag, rowGroups)).orElse(null)));
    }
  }
}
