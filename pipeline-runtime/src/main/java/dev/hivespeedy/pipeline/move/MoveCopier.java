package dev.hivespeedy.pipeline.move;

import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Collectors;

/**
 * Copies the files of a {@link LedgerMove} under the same keys. The files never change and appear
 * whole, so a file that an interrupted move has copied is not copied again.
 */
final class MoveCopier {
  private static final int SMALL_BYTES = 256 << 10;

  /** How many larger files are in memory at once. */
  private static final int LARGE_AT_ONCE = 4;

  private final Store from;
  private final Store to;
  private final Parallel parallel;
  private final Set<String> fences = new ConcurrentSkipListSet<>();

  MoveCopier(Store from, Store to, Parallel parallel) {
    this.from = from;
    this.to = to;
    this.parallel = parallel;
  }

  /**
   * Copies until a listing shows nothing new. The copy is then the folder as it was at one moment,
   * even if an old job was still writing to it.
   */
  void copyFolder(String folder) {
    Set<String> done =
        to.list(folder).map(StoredFile::key).collect(Collectors.toCollection(HashSet::new));
    while (true) {
      List<StoredFile> files = from.list(folder).filter(file -> done.add(file.key())).toList();
      if (files.isEmpty()) {
        return;
      }
      Map<Boolean, List<StoredFile>> bySmall =
          files.stream().collect(Collectors.partitioningBy(file -> file.size() <= SMALL_BYTES));
      parallel.forEach(bySmall.getOrDefault(true, List.of()), this::copy);
      parallel
          .withWidth(Math.min(LARGE_AT_ONCE, parallel.width()))
          .forEach(bySmall.getOrDefault(false, List.of()), this::copy);
    }
  }

  /** The keys of the {@link MoveFences fences} that were met. They are not copied. */
  List<String> fences() {
    return List.copyOf(fences);
  }

  /** A file may go meanwhile, since an old watcher cleans up after decided builds. */
  private void copy(StoredFile file) {
    String key = file.key();
    boolean isRecord = key.startsWith(Ledger.ROOT);
    if (!isRecord && file.size() > Store.MIN_PART_BYTES) {
      copyWithinStore(file);
      return;
    }
    from.get(key)
        .ifPresent(
            bytes -> {
              if (isRecord && MoveFences.destinationIn(bytes).isPresent()) {
                fences.add(key);
              } else {
                to.putIfAbsent(key, bytes);
              }
            });
  }

  private void copyWithinStore(StoredFile file) {
    Upload upload = to.begin(file.key());
    try {
      Part whole = to.copyPart(upload, 1, from, file, 0, file.size());
      to.complete(upload, List.of(whole));
    } catch (StoreException.Gone e) {
      to.abort(upload);
    }
    if (to.head(file.key()).isEmpty() && from.head(file.key()).isPresent()) {
      throw new StoreException(
          "The copy of %s did not arrive in %s. Start the pipeline again to go on with the move."
              .formatted(from.location().describe(file.key()), to.location()),
          null);
    }
  }
}
