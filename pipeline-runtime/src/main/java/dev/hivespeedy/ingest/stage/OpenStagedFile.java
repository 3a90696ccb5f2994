package dev.hivespeedy.ingest.stage;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ingest.message.Block;
import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.ledger.model.LogEntry.UploadBegun;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.Upload;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A staged file being written: the parts uploaded so far, and a tail too short to be one. The tail
 * goes into Flink's state, so a checkpoint costs the store no request.
 */
final class OpenStagedFile {
  /** In Flink's state. {@code bytes} and {@code checksum} are those of the parts. */
  record Saved(
      @Nullable Upload upload,
      List<Part> parts,
      long bytes,
      Checksum checksum,
      List<byte[]> tail,
      long jsonBytes,
      long records) {}

  private final BuildId build;
  private final Partition partition;
  private final List<Part> parts = new ArrayList<>();
  private final List<byte[]> tail = new ArrayList<>();
  private @Nullable Upload upload;
  private Checksum checksum = Checksum.EMPTY;
  private long bytes;
  private int tailBytes;
  private long jsonBytes;
  private long records;

  OpenStagedFile(BuildId build, Partition partition) {
    this.build = build;
    this.partition = partition;
  }

  OpenStagedFile(BuildId build, Partition partition, Saved saved) {
    this(build, partition);
    upload = saved.upload();
    parts.addAll(saved.parts());
    bytes = saved.bytes();
    checksum = saved.checksum();
    saved.tail().forEach(this::addFrame);
    jsonBytes = saved.jsonBytes();
    records = saved.records();
  }

  Saved save() {
    return new Saved(
        upload, List.copyOf(parts), bytes, checksum, List.copyOf(tail), jsonBytes, records);
  }

  BuildId build() {
    return build;
  }

  Partition partition() {
    return partition;
  }

  int tailBytes() {
    return tailBytes;
  }

  long jsonBytes() {
    return jsonBytes;
  }

  void append(Block block) {
    addFrame(block.frame());
    jsonBytes += block.jsonBytes();
    records += block.records();
  }

  /** Makes the tail a part. After a failover the same number is simply uploaded again. */
  void uploadTail(PipelineStores storage, Consumer<LogMessage> signals) {
    Store staging = storage.staging();
    if (upload == null) {
      upload = staging.begin(FileKeys.newStagedFile(build, storage.nonce()));
      signals.accept(new LogMessage.Entry(build, new UploadBegun(upload)));
    }
    parts.add(staging.putPart(upload, parts.size() + 1, takeTail()));
  }

  /** Ends the file. One that never filled a part costs a single request. */
  LogMessage roll(PipelineStores storage) {
    Store staging = storage.staging();
    if (upload == null) {
      String key = FileKeys.newStagedFile(build, storage.nonce());
      staging.put(key, takeTail());
      return new LogMessage.Entry(build, staged(key));
    }
    if (tailBytes > 0) {
      parts.add(staging.putPart(upload, parts.size() + 1, takeTail()));
    }
    return new LogMessage.Rolled(build, staged(upload.key()), upload, List.copyOf(parts));
  }

  private FileStaged staged(String key) {
    return new FileStaged(partition, key, bytes, jsonBytes, records, checksum);
  }

  private void addFrame(byte[] frame) {
    tail.add(frame);
    tailBytes += frame.length;
  }

  private ByteBuffer takeTail() {
    ByteBuffer joined = ByteBuffer.allocate(tailBytes);
    tail.forEach(joined::put);
    joined.flip();
    checksum = checksum.then(Checksum.of(joined), tailBytes);
    bytes += tailBytes;
    tail.clear();
    tailBytes = 0;
    return joined;
  }
}
