package dev.hivespeedy.pipeline.raw;

import dev.hivespeedy.ledger.model.FileContent;
import dev.hivespeedy.ledger.model.IngestLog;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.ledger.model.ReceiptChain;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.commons.collections4.Bag;
import org.apache.commons.collections4.bag.HashBag;

/**
 * The files that a sealed build has just read, and that equal another file of the period. A rename
 * on S3 is a copy and then a delete, so such a file may be the first half of a rename.
 */
public record RecentCopies(IngestLog log, Set<Receipt> copies) {
  /** How long a copy must stand beside its original before they are committed as two files. */
  private static final Duration RENAME_TIME = Duration.ofSeconds(30);

  /**
   * A copy of this age is not waited for, even if it has only just been read. The limit is longer
   * than {@link #RENAME_TIME} because S3 dates a large copy by its start.
   */
  private static final Duration SETTLED_AGE = Duration.ofMinutes(5);

  /**
   * Finds the copies in a build's log.
   *
   * @param chain the receipts that the period will have once the build is committed
   */
  public static RecentCopies in(IngestLog log, ReceiptChain chain) {
    List<Receipt> recent = log.receiptsLoggedAfter(earliestRead(log));
    Bag<FileContent> contents = new HashBag<>();
    if (!recent.isEmpty()) {
      chain.byKey().values().stream()
          .filter(receipt -> receipt.records() > 0)
          .forEach(receipt -> receipt.content().ifPresent(contents::add));
    }
    return new RecentCopies(
        log,
        recent.stream()
            .filter(receipt -> receipt.content().map(contents::getCount).orElse(0) > 1)
            .collect(Collectors.toSet()));
  }

  /**
   * The moment after which a copy must have been read to be half of a rename. One that was read
   * earlier still stood beside its original in the listing for the seal.
   */
  public static Instant earliestRead(IngestLog log) {
    return log.sealedAsOf().map(listed -> listed.minus(RENAME_TIME)).orElse(Instant.MIN);
  }

  /**
   * Finds a copy whose original may still be deleted, so that the commit must wait. On S3 this
   * costs a request for each recent copy. Local folders are not asked, since a rename there is
   * atomic.
   */
  public Optional<StoredFile> unfinishedRename(PipelineStores stores, Instant now) {
    Store source = stores.source();
    if (copies.isEmpty() || source.location() instanceof Location.Local) {
      return Optional.empty();
    }
    Instant settled = now.minus(SETTLED_AGE);
    Predicate<StoredFile> isNew =
        file -> source.modifiedAt(file).map(settled::isBefore).orElse(true);
    List<StoredFile> justRead =
        log.receiptsLoggedAfter(now.minus(RENAME_TIME)).stream()
            .filter(copies::contains)
            .map(Receipt::file)
            .toList();
    return stores.parallel().filter(justRead, isNew).stream().findFirst();
  }
}
