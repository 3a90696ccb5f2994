package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.FileSetDigest;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.SourceLayout;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/**
 * Lists raw files in the background, so that a long listing holds up no checkpoint. One thread.
 *
 * <p>With event time, several periods list the same folders. The sweeps of one pass share their
 * listings and end in the same later pass, so that each new file is read once for all its builds.
 */
final class Sweeper {
  /**
   * What was there at {@code startedAt}, and perhaps more.
   *
   * @param checksums of the suspects; empty for one that could not be read
   * @param refusal why there is no listing, if the store would not give one
   */
  record Listing(
      Instant startedAt,
      List<StoredFile> files,
      Map<StoredFile, Optional<Checksum>> checksums,
      @Nullable String refusal) {
    /** The same as long as no file comes, goes or changes. */
    FileSetDigest digest() {
      FileSetDigest digest = FileSetDigest.EMPTY;
      for (StoredFile file : files) {
        digest = digest.plus(file.toString());
      }
      return digest;
    }
  }

  /** The sweeps that were begun in one pass. */
  private static final class Round {
    final Map<Period, CompletableFuture<List<StoredFile>>> folders = new HashMap<>();
    final List<CompletableFuture<Listing>> sweeps = new ArrayList<>();
    final CompletableFuture<Boolean> delivered = new CompletableFuture<>();

    boolean deliverIfDone() {
      return sweeps.stream().allMatch(CompletableFuture::isDone) && delivered.complete(true);
    }
  }

  private final PipelineStores storage;
  private final SourceLayout layout;
  private final PeriodFeeds feeds;
  private final List<Round> running = new ArrayList<>();
  private Round round = new Round();

  Sweeper(PipelineStores storage, SourceLayout layout, PeriodFeeds feeds) {
    this.storage = storage;
    this.layout = layout;
    this.feeds = feeds;
  }

  SourceLayout layout() {
    return layout;
  }

  /** The period whose folder holds a raw file that has turned up for {@code fed}. */
  Period sourceOf(StoredFile file, Period fed) {
    return feeds.eventTime() == null ? fed : layout.periodOf(file.key()).orElse(fed);
  }

  /** To be called before each pass. */
  void nextRound() {
    running.add(round);
    round = new Round();
    running.removeIf(Round::deliverIfDone);
  }

  /** Also reads {@code suspects}: only the content tells whether a new ETag means anything. */
  CompletableFuture<Listing> sweep(Period period, List<StoredFile> suspects, Instant now) {
    Executor executor = storage.parallel().executor();
    if (feeds.eventTime() == null) {
      return CompletableFuture.supplyAsync(
          () -> listing(() -> storage.rawFiles(layout, period), suspects, now), executor);
    }
    CompletableFuture<List<StoredFile>> files = CompletableFuture.completedFuture(List.of());
    for (Period feeder : feeds.foldersOf(period)) {
      if (!now.isBefore(feeds.calendar().start(feeder))) {
        files = files.thenCombine(folderOf(feeder), ListUtils::union);
      }
    }
    CompletableFuture<List<StoredFile>> all = files;
    CompletableFuture<Listing> sweep =
        all.handleAsync(
            (unused, fault) -> listing(() -> Parallel.await(all), suspects, now), executor);
    round.sweeps.add(sweep);
    return round.delivered.thenCompose(unused -> sweep);
  }

  private CompletableFuture<List<StoredFile>> folderOf(Period source) {
    return round.folders.computeIfAbsent(
        source,
        unused ->
            CompletableFuture.supplyAsync(
                () -> storage.rawFiles(layout, source), storage.parallel().executor()));
  }

  private Listing listing(
      Supplier<List<StoredFile>> files, List<StoredFile> suspects, Instant now) {
    Map<StoredFile, Optional<Checksum>> checksums = new HashMap<>();
    suspects.forEach(file -> checksums.put(file, checksum(file)));
    try {
      return new Listing(now, files.get(), checksums, null);
    } catch (StoreException.Refused e) {
      return new Listing(now, List.of(), Map.of(), e.getMessage());
    }
  }

  private Optional<Checksum> checksum(StoredFile file) {
    try {
      return Optional.of(Checksum.of(storage.source().open(file)));
    } catch (StoreException.Gone | StoreException.Refused e) {
      return Optional.empty();
    }
  }
}
