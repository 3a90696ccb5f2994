package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.ledger.model.SuccessContent;
import dev.hivespeedy.ledger.model.SuccessUpload;
import dev.hivespeedy.ledger.model.TableFile;
import dev.hivespeedy.pipeline.FoundSuccess;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Partitioning;
import java.nio.ByteBuffer;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Steps 2 to 4 of a commit, which change the period's folder. Any number of watchers may roll one
 * commit forward, and any of them may freeze between two calls and wake after later commits.
 */
record Publisher(
    PipelineStores storage, PeriodLedger ledger, Partitioning partitioning, InstantSource clock) {
  /** Steps 2 and 3. False if a prepared file was gone for good. */
  boolean placeFiles(Commit commit) {
    unmark(commit);
    return !storage.parallel().map(commit.add(), this::complete).contains(false);
  }

  /**
   * Step 4 begins. Gives the marker that the ledger names, which another watcher may have proposed.
   *
   * <p>Only that upload may become {@code _SUCCESS}, and only once. With a plain put, a watcher
   * frozen here could wake in the middle of the next rebuild and mark doubled rows as complete. It
   * begins this late because step 2's delete would defeat it.
   */
  SuccessUpload nameMarker(Commit commit, boolean complete) {
    SuccessUpload proposed = complete ? propose(commit) : SuccessUpload.NONE;
    SuccessUpload named = ledger.mark(commit, proposed);
    if (!proposed.equals(named)) {
      abort(proposed);
    }
    return named;
  }

  /** The rest of step 4. Gives the outcome. */
  boolean finish(Commit commit, SuccessUpload named) {
    boolean succeeded = named.upload() != null;
    if (!succeeded) {
      // P3. After a late build's commit, these would even stand under the older _SUCCESS.
      remove(storage, commit.add().stream().map(TableFile::upload).toList(), List.of());
    } else if (!isMarkedByAnother(commit)) {
      forEachUpload(named, Store::complete);
    }
    ledger.end(commit, succeeded, clock.instant());
    return succeeded;
  }

  /**
   * Fails a commit that has its marker. Its files stay: a stalled watcher may yet put them in a
   * snapshot.
   */
  void abandon(Commit commit, SuccessUpload named) {
    abort(named);
    ledger.end(commit, false, clock.instant());
  }

  private void abort(SuccessUpload marker) {
    forEachUpload(marker, (store, upload, parts) -> store.abort(upload));
  }

  private interface UploadAction {
    void apply(Store store, Upload upload, List<Part> parts);
  }

  private void forEachUpload(SuccessUpload marker, UploadAction action) {
    if (marker.upload() != null) {
      action.apply(storage.work(), marker.upload(), marker.parts());
    }
    SuccessUpload.Copy copy = marker.copy();
    if (copy != null) {
      action.apply(table(), copy.upload(), copy.parts());
    }
  }

  /** Step 2. Old and new rows are about to stand side by side, and no marker may vouch for that. */
  private void unmark(Commit commit) {
    if (!commit.replaces()) {
      return;
    }
    DayMarker.of(storage, partitioning, ledger.period().day()).forEach(DayMarker::withdraw);
    storage.successStores().forEach(store -> unmark(commit, store));
  }

  private void unmark(Commit commit, Store store) {
    FoundSuccess.read(store, folder(), ledger)
        .filter(
            found ->
                found.ours() == null
                    ? commit.removeForeign().contains(success())
                    : found.ours().commit() < commit.number())
        .ifPresent(found -> store.deleteIfUnchanged(found.file()));
  }

  /** Step 3. No reply to Complete proves anything, so the file itself is looked at. */
  private boolean complete(TableFile file) {
    table().complete(file.upload(), file.parts());
    return table().head(file.key()).filter(found -> found.size() == file.bytes()).isPresent();
  }

  /**
   * Abort first: a watcher frozen in a failed commit could else complete a file after its delete.
   */
  static void remove(PipelineStores storage, List<Upload> ours, List<String> foreign) {
    storage.parallel().forEach(ours, storage.table()::abort);
    storage
        .table()
        .delete(Stream.concat(ours.stream().map(Upload::key), foreign.stream()).toList());
  }

  /**
   * P4: a commit can be rolled forward long after its folder was judged. The period is then Held.
   */
  private boolean isMarkedByAnother(Commit commit) {
    return !commit.removeForeign().contains(success())
        && FoundSuccess.read(storage, folder(), ledger)
            .filter(found -> found.ours() == null)
            .isPresent();
  }

  private SuccessUpload propose(Commit commit) {
    byte[] content = StoredJson.bytes(SuccessContent.of(ledger.period(), commit));
    Upload upload = storage.work().begin(success());
    Part part = storage.work().putPart(upload, 1, ByteBuffer.wrap(content));
    Optional<SuccessUpload.Copy> copy =
        storage.successCopyStore().map(store -> proposeCopy(store, content));
    return new SuccessUpload(upload, List.of(part), copy.orElse(null));
  }

  private SuccessUpload.Copy proposeCopy(Store store, byte[] content) {
    Upload upload = store.begin(success());
    return new SuccessUpload.Copy(
        upload, List.of(store.putPart(upload, 1, ByteBuffer.wrap(content))));
  }

  private String success() {
    return FileKeys.success(folder());
  }

  private String folder() {
    return FileKeys.periodFolder(partitioning, ledger.period());
  }

  private Store table() {
    return storage.table();
  }
}
