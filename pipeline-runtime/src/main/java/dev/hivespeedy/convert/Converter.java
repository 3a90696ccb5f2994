package dev.hivespeedy.convert;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.format.value.KeyUsage;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.staged.Frame;
import dev.hivespeedy.pipeline.staged.FrameReader;
import dev.hivespeedy.pipeline.staged.Reject;
import dev.hivespeedy.pipeline.staged.RejectWriter;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.RecordRules;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Checks staged files against their counts and checksums, and encodes them as chunks. One task. */
final class Converter {
  /** A chunk is held in memory until it is put. */
  private static final long MAX_CHUNK_BYTES = 32 << 20;

  /** Such a frame is one record, which may take ten times its size while it is converted. */
  private static final int HUGE_FRAME_BYTES = 4 << 20;

  private static final Object ONE_HUGE_FRAME_AT_A_TIME = new Object();

  private final PipelineStores storage;
  private final Build build;
  private final TableFormat format;
  private final long chunkBytes;
  private final List<Chunk> chunks = new ArrayList<>();
  private final Map<String, Long> rejectedFrom = new TreeMap<>();
  private final Map<String, HiddenRecords> hiddenIn = new TreeMap<>();
  private final KeyUsage keys;
  private final KeySample keySample;

  Converter(PipelineStores storage, Build build, RecordRules rules, TableFormat format) {
    keys = new KeyUsage(build.encoding().columns(), rules);
    keySample = new KeySample(keys);
    this.storage = storage;
    this.build = build;
    this.format = format;
    // A chunk may overshoot to twice this. At an eighth each, whole chunks still fill a table file
    // to three quarters without passing its target.
    chunkBytes = Math.min(MAX_CHUNK_BYTES, build.targetFileBytes() / 8);
  }

  WorkEntry convert(Task.Convert task) {
    FileStaged current = task.files().get(0);
    try (var encoder = format.newEncoder(chunkBytes, keys);
        var rejects = new RejectWriter(storage, build.id())) {
      for (FileStaged file : task.files()) {
        current = file;
        encode(file, encoder, rejects);
      }
      finishChunk(encoder);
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
          hiddenIn,
          keys.absentColumns(),
          keySample.nearestKeys());
    } catch (IOException | StoreException.Gone e) {
      String name = storage.staging().location().describe(current.key());
      return new WorkEntry.Doubt("the staged file " + name + " is unusable: " + e.getMessage());
    }
  }

  private void encode(FileStaged file, ChunkEncoder encoder, RejectWriter rejects)
      throws IOException {
    try (var stored = Checksum.checking(open(file))) {
      var frames = new FrameReader(stored);
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        if (frame.length() > HUGE_FRAME_BYTES) {
          // Or it could wait for its turn with a writer that another waits for.
          finishChunk(encoder);
          addAlone(file.partition(), frame, rejects);
        } else {
          add(file.partition(), frame, encoder, rejects);
        }

        if (encoder.size() >= chunkBytes) {
          finishChunk(encoder);
        }
      }
      if (!Checksum.finish(stored).equals(file.checksum())) {
        throw new IOException("its checksum is not the ledger's");
      }
    } catch (FrameReader.NewerVersionException e) {
      // A doubt would have the file deleted, which is right only if it is damaged.
      if (Checksum.of(open(file)).equals(file.checksum())) {
        throw e.refusalOf(storage.staging().location().describe(file.key()));
      }
      throw e;
    }
  }

  private InputStream open(FileStaged file) {
    return storage.staging().open(file.key(), 0, file.bytes());
  }

  /** With an encoder of its own, which lets go of large buffers when it is done. */
  private void addAlone(Partition partition, Frame frame, RejectWriter rejects) throws IOException {
    synchronized (ONE_HUGE_FRAME_AT_A_TIME) {
      try (var encoder = format.newEncoder(HUGE_FRAME_BYTES, keys)) {
        add(partition, frame, encoder, rejects);
        finishChunk(encoder);
      }
    }
  }

  private void add(Partition partition, Frame frame, ChunkEncoder encoder, RejectWriter rejects)
      throws IOException {
    if (partition.equals(Partition.REJECTS)) {
      String lines = new String(frame.lines(), 0, frame.length(), StandardCharsets.UTF_8);
      for (String line : lines.lines().toList()) {
        reject(frame, Reject.parse(line), rejects);
      }
    } else {
      encoder.add(
          frame.lines(),
          0,
          frame.length(),
          (why, bytes, offset, length) -> {
            String source = storage.source().location().describe(frame.source());
            reject(frame, Reject.of(source, why, bytes, offset, length), rejects);
          });
      keySample.add(frame);
    }
  }

  private void reject(Frame frame, Reject reject, RejectWriter rejects) {
    rejects.add(reject);
    rejectedFrom.merge(frame.source(), 1L, Long::sum);
    if (reject.hidden() != null) {
      hiddenIn.merge(frame.source(), reject.hidden(), HiddenRecords::plus);
    }
  }

  private void finishChunk(ChunkEncoder encoder) {
    ChunkEncoder.Encoded encoded = encoder.finish();
    if (encoded.rows() > 0) {
      String key = FileKeys.newChunk(build.id(), storage.nonce());
      Optional<String> etag = storage.staging().put(key, encoded.bytes());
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
              etag.flatMap(its -> ChunkCopies.version(its, rowGroups)).orElse(null)));
    }
  }
}
