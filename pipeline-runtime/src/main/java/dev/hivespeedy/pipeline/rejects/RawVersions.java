package dev.hivespeedy.pipeline.rejects;

import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the raw file that has exactly the bytes that a build read, under any name. One thread. */
final class RawVersions {
  private final Table table;
  private final PipelineStores stores;
  private final Period period;
  private final Map<Long, Map<Checksum, StoredFile>> bySizeAndChecksum = new HashMap<>();
  private @Nullable Listing listing;

  private record Listing(Set<String> keys, Map<Long, List<StoredFile>> bySize) {}

  RawVersions(Table table, PipelineStores stores, Period period) {
    this.table = table;
    this.stores = stores;
    this.period = period;
  }

  /** The folders that feed the period are listed only if the file is no longer as it was. */
  Optional<InputStream> open(Receipt receipt) {
    return openUnchanged(receipt).or(() -> findCopy(receipt).map(stores.source()::open));
  }

  boolean exists(String key) {
    return listing().keys().contains(key);
  }

  /** A local file can be changed so that its ETag stays, so only S3's ETags are trusted. */
  private Optional<InputStream> openUnchanged(Receipt receipt) {
    boolean mayBeSame =
        stores.source().location() instanceof Location.S3
            || checksumOf(receipt.file()).filter(sum -> sum.equals(receipt.checksum())).isPresent();
    try {
      return mayBeSame ? Optional.of(stores.source().open(receipt.file())) : Optional.empty();
    } catch (StoreException.Gone e) {
      return Optional.empty();
    }
  }

  private Optional<StoredFile> findCopy(Receipt receipt) {
    return Optional.ofNullable(
        bySizeAndChecksum
            .computeIfAbsent(receipt.file().size(), this::byChecksum)
            .get(receipt.checksum()));
  }

  private Map<Checksum, StoredFile> byChecksum(long size) {
    Map<Checksum, StoredFile> files = new HashMap<>();
    listing()
        .bySize()
        .getOrDefault(size, List.of())
        .forEach(file -> checksumOf(file).ifPresent(sum -> files.put(sum, file)));
    return files;
  }

  private Optional<Checksum> checksumOf(StoredFile file) {
    try {
      return Optional.of(Checksum.of(stores.source().open(file)));
    } catch (StoreException.Gone e) {
      return Optional.empty();
    }
  }

  private Listing listing() {
    if (listing == null) {
      List<StoredFile> files =
          PeriodFeeds.of(table).foldersOf(period).stream()
              .flatMap(folder -> stores.rawFiles(table.source().layout(), folder).stream())
              .toList();
      listing =
          new Listing(
              files.stream().map(StoredFile::key).collect(Collectors.toSet()),
              files.stream().collect(Collectors.groupingBy(StoredFile::size)));
    }
    return listing;
  }
}
