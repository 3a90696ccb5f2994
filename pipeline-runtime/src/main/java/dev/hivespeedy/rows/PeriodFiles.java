package dev.hivespeedy.rows;

import dev.hivespeedy.catalog.CatalogEntry;
import dev.hivespeedy.catalog.CatalogPartition;
import dev.hivespeedy.catalog.CatalogTable;
import dev.hivespeedy.catalog.Descriptor;
import dev.hivespeedy.catalog.Field;
import dev.hivespeedy.catalog.HiveCatalog;
import dev.hivespeedy.catalog.HiveFiles;
import dev.hivespeedy.catalog.iceberg.IcebergCatalog;
import dev.hivespeedy.catalog.iceberg.IcebergTable;
import dev.hivespeedy.catalog.iceberg.PeriodKeys;
import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.History;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Revision;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Stores;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * One period of a table, by partition.
 *
 * @param encoding the table's; a partition's files may lack the last of its columns
 */
public record PeriodFiles(Encoding encoding, Map<Partition, ? extends PartitionRows> partitions) {

  public List<Field> columns() {
    return Field.of(encoding.columns());
  }

  /** What we have committed. */
  public static PeriodFiles committed(Table ours, Storage storage, Period period) {
    History history = storage.ledger().period(period).history();
    if (history.needsFullBuild() || history.unfinished().isPresent()) {
      throw new NotCommittedException(period, history.hold());
    }
    Revision revision = history.revision().orElseThrow();
    Store table = storage.table();
    Encoding encoding = revision.base().encoding();
    if (CatalogEntry.of(ours, table).map(CatalogEntry::catalog).orElse(null)
        instanceof IcebergCatalog iceberg) {
      return inSnapshot(ours.with(encoding), period, iceberg.get());
    }
    Map<Partition, PartitionFiles> partitions = sorted();
    List<StoredFile> stored =
        storage.parallel().map(revision.files(), file -> find(table, file.key()));
    for (int i = 0; i < stored.size(); i++) {
      partitions
          .computeIfAbsent(
              revision.files().get(i).partition(),
              unused -> new PartitionFiles(table, new ArrayList<>(), encoding, false))
          .files()
          .add(stored.get(i));
    }
    return new PeriodFiles(encoding, partitions);
  }

  /** What an Iceberg table has now, in the columns of {@code ours}. */
  public static PeriodFiles inSnapshot(Table ours, Period period, IcebergTable table) {
    Map<Partition, PartitionRows> partitions = sorted();
    table
        .rows(new PeriodKeys(ours.partitioning(), period))
        .forEach(
            (partition, files) ->
                partitions.put(partition, new SnapshotRows(files, ours.encoding())));
    return new PeriodFiles(ours.encoding(), partitions);
  }

  private static StoredFile find(Store table, String key) {
    return table
        .head(key)
        .orElseThrow(
            () ->
                new StoreException.Gone(
                    table.location().describe(key) + " is gone. See `speedy verify`.", null));
  }

  /** What is in a table's folder, which is taken to be laid out and encoded as {@code ours}. */
  public static PeriodFiles inFolder(Table ours, Period period, Location folder) {
    Store store = Stores.open(folder, ours.s3());
    String prefix = Places.periodFolder(ours.partitioning(), period);
    Map<Partition, PartitionFiles> partitions = sorted();
    for (StoredFile file : visible(store, prefix)) {
      Partition partition = partitionOf(file.key().substring(prefix.length()), ours.partitioning());
      partitions
          .computeIfAbsent(
              partition,
              unused -> new PartitionFiles(store, new ArrayList<>(), ours.encoding(), true))
          .files()
          .add(file);
    }
    return new PeriodFiles(ours.encoding(), partitions);
  }

  /** Tez may leave folders of its own below a partition's. */
  private static Partition partitionOf(String path, Partitioning partitioning) {
    List<String> names = List.of(path.split("/", -1));
    int depth = Math.min(names.size() - 1, partitioning.dynamic().size());
    return new Partition(
        names.stream().limit(depth).map(name -> name + "/").collect(Collectors.joining()));
  }

  /** What readers of a catalog's table find: each partition where and as the catalog says. */
  public static PeriodFiles inCatalog(
      Table ours, Period period, HiveCatalog catalog, CatalogTable table) {
    List<String> time = ours.partitioning().timeValues(period);
    List<Field> dynamic = table.keys().subList(time.size(), table.keys().size());
    Map<Partition, PartitionFiles> partitions = sorted();
    for (CatalogPartition each : catalog.partitions(table.keys()).below(time)) {
      Descriptor files = each.files();
      Store store = Stores.open(files.folder().orElseThrow(() -> unreadable(files)), ours.s3());
      String name =
          Field.partitionName(dynamic, each.values().subList(time.size(), each.values().size()));
      partitions.put(
          new Partition(name.isEmpty() ? "" : name + "/"),
          new PartitionFiles(store, visible(store, ""), encoding(table, files, ours), false));
    }
    return new PeriodFiles(encoding(table, table.files(), ours), partitions);
  }

  private static Encoding encoding(CatalogTable table, Descriptor files, Table ours) {
    return HiveFiles.encoding(table, files, ours.encoding()).orElseThrow(() -> unreadable(files));
  }

  private static RuntimeException unreadable(Descriptor files) {
    return new PartitionFiles.UnreadableException(
        "Cannot read %s, which has %s. Only RCFile, ORC and Parquet files on S3 or in a local folder can be compared."
            .formatted(files.location(), files.serde()),
        null);
  }

  private static List<StoredFile> visible(Store store, String folder) {
    return store
        .list(folder)
        .filter(file -> HivePaths.isVisible(file.key().substring(folder.length())))
        .toList();
  }

  private static <T> Map<Partition, T> sorted() {
    return new TreeMap<>(Comparator.comparing(Partition::path));
  }
}
