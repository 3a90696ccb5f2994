package dev.hivespeedy.convert;

import dev.hivespeedy.format.ChunkEncoder;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.TableFormat;
import dev.hivespeedy.ledger.Build;
import dev.hivespeedy.ledger.Chunk;
import dev.hivespeedy.ledger.LogEntry.FileStaged;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.WorkEntry;
import dev.hivespeedy.staged.Frame;
import dev.hivespeedy.staged.FrameReader;
import dev.hivespeedy.staged.Reject;
import dev.hivespeedy.staged.RejectWriter;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.StoreException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Checks a staged file against its count and checksum, and encodes it as chunks. */
record Converter(Storage storage, Build build, TableFormat format) {
  /** A chunk is held in memory until it is put. */
  private static final long MAX_CHUNK_BYTES = 32 << 20;

  /** Such a frame is one record, which may take ten times its size while it is converted. */
  private static final int HUGE_FRAME_BYTES = 4 << 20;

  private static final Object ONE_HUGE_FRAME_AT_A_TIME = new Object();

  WorkEntry convert(FileStaged file) {
    try {
      return encode(file);
    } catch (IOException | StoreException.Gone e) {
      String name = storage.staging().location().describe(file.key());
      return new WorkEntry.Doubt("the staged file " + name + " is unusable: " + e.getMessage());
    }
  }

  private WorkEntry encode(FileStaged file) throws IOException {
    // A chunk may overshoot by a row group. At an eighth each, whole chunks still fill a table file
    // to three quarters without passing its target.
    long chunkBytes = Math.min(MAX_CHUNK_BYTES, build.targetFileBytes() / 8);
    List<Chunk> chunks = new ArrayList<>();
    Map<String, Long> rejectedFrom = new TreeMap<>();
    try (var stored = Checksum.checking(storage.staging().open(file.key(), 0, file.bytes()));
        var encoder = format.newEncoder(chunkBytes);
        var rejects = new RejectWriter(storage, build.id())) {
      var frames = new FrameReader(stored);
      for (Frame frame = frames.next(); frame != null; frame = frames.next()) {
        long before = rejects.records();
        if (frame.length() > HUGE_FRAME_BYTES) {
          addAlone(file.partition(), frame, chunks, rejects);
        } else {
          add(file.partition(), frame, encoder, rejects);
        }
        if (rejects.records() > before) {
          rejectedFrom.merge(frame.source(), rejects.records() - before, Long::sum);
        }
        if (encoder.size() >= chunkBytes) {
          finishChunk(encoder, chunks);
        }
      }
      finishChunk(encoder, chunks);
      long records = chunks.stream().mapToLong(Chunk::rows).sum() + rejects.records();
      if (records != file.records() || !Checksum.finish(stored).equals(file.checksum())) {
        throw new IOException("its count or checksum is not the ledger's");
      }
      return new WorkEntry.Converted(
          file.key(), file.partition(), chunks, rejects.finish(), rejectedFrom);
    }
  }

  /** With an encoder of its own, which lets go of large buffers when it is done. */
  private void addAlone(Partition partition, Frame frame, List<Chunk> chunks, RejectWriter rejects)
      throws IOException {
    synchronized (ONE_HUGE_FRAME_AT_A_TIME) {
      try (var encoder = format.newEncoder(HUGE_FRAME_BYTES)) {
        add(partition, frame, encoder, rejects);
        finishChunk(encoder, chunks);
      }
    }
  }

  private void add(Partition partition, Frame frame, ChunkEncoder encoder, RejectWriter rejects)
      throws IOException {
    if (partition.equals(Partition.REJECTS)) {
      String lines = new String(frame.lines(), 0, frame.length(), StandardCharsets.UTF_8);
      for (String line : lines.lines().toList()) {
        rejects.add(Reject.parse(line));
      }
    } else {
      encoder.add(
          frame.lines(),
          0,
          frame.length(),
          (reason, bytes, offset, length) -> {
            String source = storage.source().location().describe(frame.source());
            rejects.add(Reject.of(source, reason, bytes, offset, length));
          });
    }
  }

  private void finishChunk(ChunkEncoder encoder, List<Chunk> chunks) {
    ChunkEncoder.Encoded encoded = encoder.finish();
    if (encoded.rows() > 0) {
      String key = Places.newChunk(build.id(), storage.nonce());
      ByteBuffer bytes = encoded.bytes();
      storage.staging().put(key, bytes);
      chunks.add(new Chunk(key, bytes.remaining(), encoded.rows(), Checksum.of(bytes)));
    }
  }
}
