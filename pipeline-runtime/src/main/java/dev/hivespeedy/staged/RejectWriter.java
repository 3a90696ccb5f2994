package dev.hivespeedy.staged;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.RejectFile;
import dev.hivespeedy.ledger.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers the rejects of one staged file, as compressed JSON lines. */
public final class RejectWriter implements AutoCloseable {
  private static final int MAX_REASONS = 20;

  private final ByteArrayOutputStream compressed = new ByteArrayOutputStream(0);
  private final Map<String, Long> reasons = new TreeMap<>();
  private @Nullable OutputStream lines;
  private long records;

  public void add(Reject reject) {
    try {
      if (lines == null) {
        lines = new ZstdOutputStreamNoFinalizer(compressed);
      }
      lines.write(reject.toJson());
      lines.write('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    records++;
    if (reasons.size() < MAX_REASONS || reasons.containsKey(reject.reason())) {
      reasons.merge(reject.reason(), 1L, Long::sum);
    }
  }

  public long records() {
    return records;
  }

  /** Null if nothing was rejected. */
  public @Nullable RejectFile finish(Storage storage, BuildId build) throws IOException {
    if (records == 0) {
      return null;
    }
    close();
    String key = Places.newRejectFile(build, storage.nonce());
    storage.table().put(key, ByteBuffer.wrap(compressed.toByteArray()));
    return new RejectFile(key, compressed.size(), records, reasons);
  }

  @Override
  public void close() throws IOException {
    if (lines != null) {
      lines.close();
    }
  }
}
