package dev.hivespeedy.pipeline.staged;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.function.IOConsumer;

/** Reads what a {@link RejectWriter} wrote. */
public final class RejectReader {
  private RejectReader() {}

  public static void forEach(Store work, RejectFile file, IOConsumer<Reject> action)
      throws IOException {
    forEachLine(work.open(file.key(), 0, file.bytes()), line -> action.accept(Reject.parse(line)));
  }

  /** Users may delete the reject files of 0.1.0, because those hold whole records. */
  public static List<RejectFile> deletedOfRelease010(Store work, Revision revision) {
    List<RejectFile> old = revision.rejectsOfRelease010();
    if (old.isEmpty()) {
      return old;
    }
    Set<String> listed =
        work.list(FileKeys.rejects(revision.base().id().period()))
            .map(StoredFile::key)
            .collect(Collectors.toSet());
    return old.stream().filter(file -> !listed.contains(file.key())).toList();
  }

  /** Passes on each line of a reject file or of its copy, and closes the stream. */
  public static void forEachLine(InputStream stored, IOConsumer<String> action) throws IOException {
    try (stored;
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
