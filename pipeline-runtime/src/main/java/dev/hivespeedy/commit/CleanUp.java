package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.BuildLedger;
import dev.hivespeedy.ledger.History;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.RejectFile;
import dev.hivespeedy.ledger.Revision;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Period;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Step 5: removes what decided builds have left behind. It touches no build numbered higher, whose
 * prepared files are waiting for their own commit.
 *
 * @param history with no unfinished commit
 */
record CleanUp(Storage storage, Period period, String folder, History history) {

  /**
   * Cleans up, and takes builds out of the ledger's index.
   *
   * @param builds those in the index
   * @param retire whether the newest may go too, which ends all attention to the period
   */
  void run(List<BuildId> builds, boolean retire) {
    List<BuildId> decided =
        builds.stream().filter(build -> isDecided(OptionalInt.of(build.number()))).toList();
    abortUploads(decided);
    deleteBelow(storage.staging(), Places.staging(period), Set.of());
    deleteBelow(storage.table(), Places.rejects(period), keptRejects());
    int newest = builds.stream().mapToInt(BuildId::number).max().orElse(0);
    for (BuildId id : decided) {
      BuildLedger build = storage.ledger().build(id);
      build.deleteLogs();
      if (retire || id.number() < newest) {
        build.deleteStart();
      }
    }
  }

  /**
   * The logs know uploads that MinIO cannot list; a listing knows those that a crash left unlogged.
   */
  private void abortUploads(List<BuildId> decided) {
    String staging = Places.staging(period);
    Set<Upload> staged = new HashSet<>();
    Set<Upload> prepared = new HashSet<>();
    for (BuildId id : decided) {
      storage
          .ledger()
          .build(id)
          .read()
          .ifPresent(
              build -> {
                staged.addAll(build.log().uploads());
                prepared.addAll(build.work().uploads());
              });
    }
    storage.staging().uploads(staging).stream()
        .filter(upload -> isDecided(Places.buildBelow(staging, upload.key())))
        .forEach(staged::add);
    storage.table().uploads(folder).stream()
        .filter(upload -> isDecided(Places.buildOfTableFile(upload.key())))
        .forEach(prepared::add);
    history
        .revision()
        .ifPresent(revision -> revision.files().forEach(file -> prepared.remove(file.upload())));
    storage.parallel().forEach(staged, storage.staging()::abort);
    storage.parallel().forEach(prepared, storage.table()::abort);
  }

  private void deleteBelow(Store store, String parent, Set<String> kept) {
    store.delete(
        store
            .list(parent)
            .map(StoredFile::key)
            .filter(key -> isDecided(Places.buildBelow(parent, key)) && !kept.contains(key))
            .toList());
  }

  private Set<String> keptRejects() {
    return history.revision().map(Revision::rejects).orElse(List.of()).stream()
        .map(RejectFile::key)
        .collect(Collectors.toSet());
  }

  private boolean isDecided(OptionalInt build) {
    return build.isPresent() && build.getAsInt() <= history.decidedBuilds();
  }
}
