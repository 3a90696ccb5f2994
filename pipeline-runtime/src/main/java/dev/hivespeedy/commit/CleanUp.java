package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.pipeline.PeriodLogger;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Step 5 of a commit: removes the staged files, uploads and logs of builds that are committed or
 * dropped. It touches no build with a higher number, whose prepared files wait for their own
 * commit.
 *
 * @param ledger the period, which must have no unfinished commit
 */
record CleanUp(PipelineStores stores, PeriodLedger ledger, String folder) {
  private static final PeriodLogger LOG = PeriodLogger.of(CleanUp.class);

  /**
   * Cleans up, and takes builds out of the ledger's index.
   *
   * @param builds the period's builds in the index
   * @param retire whether the newest build may leave the index too, after which no process polls
   *     the period
   */
  void run(List<BuildId> builds, boolean retire) {
    List<BuildId> decided =
        builds.stream().filter(build -> isDecided(OptionalInt.of(build.number()))).toList();
    for (BuildId id : decided) {
      ledger.takeDecidedBuild(id).deleteLogs(this::abortLoggedUploads);
    }
    abortListedUploads();
    deleteBelow(stores.staging(), FileKeys.staging(ledger.period()), Set.of());
    deleteBelow(stores.work(), FileKeys.rejects(ledger.period()), keptRejects());
    if (ledger.history().mayHaveHashes()) {
      // No late build follows in a period that is retired, so nothing needs its keys.
      deleteBelow(
          stores.work(), FileKeys.hashes(ledger.period()), retire ? Set.of() : keptHashes());
    }
    if (retire && ledger.history().revision().isEmpty()) {
      stores.ledger().abandon(ledger.period());
    }
    for (BuildId id : decided) {
      if (retire || id.number() < ledger.history().decidedBuilds() || ledger.live().isPresent()) {
        stores.ledger().build(id).deleteStart();
      }
    }
  }

  /** Aborts the uploads that a build's logs name. Not every store can list them all. */
  private void abortLoggedUploads(LiveBuild build) {
    stores.parallel().forEach(build.log().uploads(), stores.staging()::abort);
    abortPreparedFiles(build.work().uploads());
  }

  private void abortPreparedFiles(List<Upload> uploads) {
    Set<Upload> unused = new LinkedHashSet<>(uploads);
    ledger
        .history()
        .revision()
        .ifPresent(revision -> revision.files().forEach(file -> unused.remove(file.upload())));
    stores.parallel().forEach(unused, stores.table()::abort);
  }

  /** Aborts the uploads that a process began and, because it crashed, never logged. */
  private void abortListedUploads() {
    String staging = FileKeys.staging(ledger.period());
    List<Upload> staged =
        listUploads(stores.staging(), staging).stream()
            .filter(upload -> isDecided(FileKeys.buildBelow(staging, upload.key())))
            .toList();
    stores.parallel().forEach(staged, stores.staging()::abort);
    List<Upload> open = listUploads(stores.table(), folder);
    abortPreparedFiles(
        open.stream()
            .filter(upload -> isDecided(FileKeys.buildOfTableFile(upload.key())))
            .toList());
    abortMarkers(stores.table(), open);
    if (stores.successCopyStore().isPresent()) {
      abortMarkers(stores.work(), listUploads(stores.work(), FileKeys.success(folder)));
    }
  }

  /**
   * Lists open uploads. That needs a permission of its own, and all else is cleaned up without it.
   */
  private List<Upload> listUploads(Store store, String prefix) {
    try {
      return store.uploads(prefix);
    } catch (StoreException.Refused e) {
      LOG.warn(
          ledger.period(),
          "Uploads of {} that a crash has left will stay open: {}",
          ledger.period(),
          e.getMessage());
      return List.of();
    }
  }

  /**
   * Aborts the uploads of {@code _SUCCESS} that crashed watchers have left open. That is safe only
   * if no commit has begun since they were listed.
   */
  private void abortMarkers(Store store, List<Upload> open) {
    List<Upload> markers =
        open.stream().filter(upload -> upload.key().equals(FileKeys.success(folder))).toList();
    if (!markers.isEmpty() && ledger.isCurrent()) {
      markers.forEach(store::abort);
    }
  }

  private void deleteBelow(Store store, String parent, Set<String> kept) {
    store.delete(
        store
            .list(parent)
            .map(StoredFile::key)
            .filter(key -> isDecided(FileKeys.buildBelow(parent, key)) && !kept.contains(key))
            .toList());
  }

  private Set<String> keptRejects() {
    return ledger.history().revision().map(Revision::rejects).orElse(List.of()).stream()
        .map(RejectFile::key)
        .collect(Collectors.toSet());
  }

  private Set<String> keptHashes() {
    return ledger.history().revision().stream()
        .flatMap(revision -> revision.hashes().values().stream())
        .flatMap(List::stream)
        .map(HashFile::key)
        .collect(Collectors.toSet());
  }

  private boolean isDecided(OptionalInt build) {
    return build.isPresent() && build.getAsInt() <= ledger.history().decidedBuilds();
  }
}
