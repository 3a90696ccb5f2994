package dev.hivespeedy.pipeline.staged;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.pipeline.PipelineStores;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stores the rejects of one convert task, as files of compressed JSON lines. */
public final class RejectWriter implements AutoCloseable {
  private static final int MAX_REASONS = 20;

  /** A file ends at this size, because it is held in memory until it is uploaded. */
  private static final int FILE_BYTES = 6 << 20;

  private final PipelineStores stores;
  private final BuildId build;
  private final List<RejectFile> files = new ArrayList<>();
  private final ByteArrayOutputStream compressed = new ByteArrayOutputStream(0);
  private final Map<String, Long> reasons = new TreeMap<>();
  private @Nullable OutputStream lines;
  private long records;
  private long recordsPut;

  public RejectWriter(PipelineStores stores, BuildId build) {
    this.stores = stores;
    this.build = build;
  }

  public void add(Reject reject) {
    records++;
    if (reasons.size() < MAX_REASONS || reasons.containsKey(reject.reason())) {
      reasons.merge(reject.reason(), 1L, Long::sum);
    }
    try {
      if (lines == null) {
        lines = new ZstdOutputStreamNoFinalizer(compressed);
      }
      lines.write(reject.toJson());
      lines.write('\n');
      if (compressed.size() >= FILE_BYTES) {
        putFile();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long records() {
    return records;
  }

  public List<RejectFile> finish() throws IOException {
    if (records > recordsPut) {
      putFile();
    }
    return List.copyOf(files);
  }

  private void putFile() throws IOException {
    close();
    String key = FileKeys.newRejectFile(build, stores.nonce());
    stores.work().put(key, ByteBuffer.wrap(compressed.toByteArray()));
    files.add(new RejectFile(key, compressed.size(), records - recordsPut, new TreeMap<>(reasons)));
    recordsPut = records;
    compressed.reset();
    reasons.clear();
  }

  @Override
  public void close() throws IOException {
    if (lines != null) {
      lines.close();
      lines = null;
    }
  }
}
