package dev.hivespeedy.pipeline.staged;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.store.Store;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Reads what a {@link RejectWriter} wrote. */
public final class RejectReader {
  private RejectReader() {}

  /** Passes on each line of the file, which is the JSON of one {@link Reject}. */
  public static void forEachLine(Store table, RejectFile file, Consumer<String> action)
      throws IOException {
    try (var stored = table.open(file.key(), 0, file.bytes());
        var lines =
            new BufferedReader(
                new InputStreamReader(
                    new ZstdInputStreamNoFinalizer(stored), StandardCharsets.UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        action.accept(line);
      }
    }
  }
}
