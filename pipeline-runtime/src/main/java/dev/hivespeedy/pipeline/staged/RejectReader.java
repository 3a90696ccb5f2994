package dev.hivespeedy.pipeline.staged;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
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

  /**
   * Gives those of the files that 0.1.0 wrote and a user has deleted, since they held whole
   * records.
   */
  public static List<RejectFile> deletedOfRelease010(
      Store work, PeriodLedger ledger, List<RejectFile> files) {
    List<RejectFile> old = new ArrayList<>();
    ledger.history().revision().ifPresent(revision -> old.addAll(revision.rejectsOfRelease010()));
    ledger
        .live()
        .filter(live -> live.build().rules() == null)
        .ifPresent(live -> old.addAll(live.work().rejects()));
    old.retainAll(new HashSet<>(files));
    if (old.isEmpty()) {
      return old;
    }
    Set<String> listed =
        work.list(FileKeys.rejects(ledger.period()))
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
