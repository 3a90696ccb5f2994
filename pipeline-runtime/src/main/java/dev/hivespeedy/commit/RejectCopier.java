package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.pipeline.PeriodLogger;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.rejects.RejectCopies;
import dev.hivespeedy.pipeline.rejects.RejectedRecords;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jspecify.annotations.Nullable;

/**
 * Copies the rejected records of live builds to {@code badData.keepRecordsIn}. That means reading
 * raw files again, so it has a thread of its own, and the watcher goes on meanwhile. It begins at a
 * period's end, so that most copies are made during the wait. Thread-safe.
 */
final class RejectCopier {
  private static final PeriodLogger LOG = PeriodLogger.of(RejectCopier.class);

  private static final Duration RETRY = Duration.ofSeconds(5);

  private final PipelineStores stores;
  private final InstantSource clock;
  private final Map<Period, Progress> periods = new HashMap<>();

  /** It has a thread only while there is work. */
  private final Executor thread =
      new ThreadPoolExecutor(
          0,
          1,
          1,
          TimeUnit.MINUTES,
          new LinkedBlockingQueue<>(),
          BasicThreadFactory.builder().namingPattern("reject-copier").daemon(true).build());

  private int roundsBegun;
  private int roundsEnded;

  /** What is known of one build's copies in one folder. */
  private static final class Progress {
    final BuildId build;
    final Location folder;
    final Set<String> copied = new HashSet<>();
    boolean isRunning;

    /** What the last round had to work with. Another with the same would make no further copy. */
    List<?> lastInput = List.of();

    Instant retryAt = Instant.MAX;

    /** It stays until a round succeeds, so that a hold does not come and go. */
    @Nullable RuntimeException failure;

    Progress(BuildId build, Location folder) {
      this.build = build;
      this.folder = folder;
    }
  }

  RejectCopier(PipelineStores stores, InstantSource clock) {
    this.stores = stores;
    this.clock = clock;
  }

  /**
   * Begins to copy what is due, and returns the decision that follows for the period: a commit
   * waits until each of its rejects has a copy.
   */
  synchronized CommitReadiness copyBefore(CommitReadiness decision, Table table, LiveBuild live) {
    Location folder = table.badData().keepRecordsIn();
    if (folder == null) {
      return decision;
    }
    Period period = live.id().period();
    Progress progress = progressOf(live.id(), folder);
    List<RejectFile> missing =
        live.work().rejects().stream()
            .filter(file -> !progress.copied.contains(file.key()))
            .toList();
    if (missing.isEmpty()) {
      return decision;
    }
    Instant now = clock.instant();
    List<?> input = List.of(missing, live.log().receipts().size());
    boolean isDue = !input.equals(progress.lastInput) || !now.isBefore(progress.retryAt);
    if (isDue
        && !progress.isRunning
        && !now.isBefore(table.partitioning().calendar().end(period))) {
      progress.lastInput = input;
      beginRound(progress, missing, RejectedRecords.ofBuild(table, stores, live));
    }
    if (!(decision instanceof CommitReadiness.Publish publish)
        || publish.commit().build() == null) {
      return decision;
    }
    if (progress.failure instanceof StoreException.Refused refusal) {
      return new CommitReadiness.Held(
          new HoldMessages(table, period).uncopiedRejects(String.valueOf(refusal.getMessage())));
    }
    if (progress.failure instanceof StoreException.Gone gone) {
      return new CommitReadiness.BuildInvalidated(
          "its rejects cannot be copied: " + gone.getMessage());
    }
    if (progress.failure != null) {
      throw new IllegalStateException(describe(progress.failure), progress.failure);
    }
    return new CommitReadiness.Wait();
  }

  private Progress progressOf(BuildId build, Location folder) {
    Progress progress = periods.get(build.period());
    if (progress == null || !progress.build.equals(build) || !progress.folder.equals(folder)) {
      progress = new Progress(build, folder);
      periods.put(build.period(), progress);
    }
    return progress;
  }

  private void beginRound(Progress progress, List<RejectFile> files, RejectedRecords records) {
    progress.isRunning = true;
    roundsBegun++;
    thread.execute(
        () -> {
          Set<String> copied = Set.of();
          RuntimeException failure = null;
          try {
            copied = RejectCopies.of(records.table()).orElseThrow().add(files, records);
          } catch (RuntimeException e) {
            failure = e;
          } catch (IOException | OutOfMemoryError e) {
            failure = new IllegalStateException(e);
          } finally {
            endRound(progress, copied, failure);
          }
        });
  }

  private synchronized void endRound(
      Progress progress, Set<String> copied, @Nullable RuntimeException failure) {
    if (failure != null && progress.failure == null) {
      LOG.warn(progress.build.period(), "{}", describe(failure));
    }
    progress.copied.addAll(copied);
    progress.failure = failure;
    progress.retryAt = failure == null ? Instant.MAX : clock.instant().plus(RETRY);
    progress.isRunning = false;
    roundsEnded++;
  }

  private static String describe(RuntimeException failure) {
    return HoldMessages.CANNOT_COPY + failure.getMessage();
  }

  /** When this number grows, the periods must be judged again. */
  synchronized int roundsEnded() {
    return roundsEnded;
  }

  synchronized int roundsBegun() {
    return roundsBegun;
  }

  synchronized void keepOnly(Collection<Period> indexed) {
    periods.keySet().retainAll(new HashSet<>(indexed));
  }
}
