package dev.hivespeedy.catalog;

import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.collections4.ListUtils;

/** Sends partitions to a catalog some at a time. */
public final class PartitionBatches {
  private PartitionBatches() {}

  /**
   * One partition may fail its whole batch without being named, and so may the size of many. Such a
   * batch is halved until it passes, or until only the bad partition is left.
   */
  public static void send(
      List<CatalogPartition> partitions, int size, Consumer<List<CatalogPartition>> write) {
    for (List<CatalogPartition> batch : ListUtils.partition(partitions, size)) {
      try {
        write.accept(batch);
      } catch (CatalogException.BadPartition e) {
        if (batch.size() == 1) {
          throw e;
        }
        send(batch, (batch.size() + 1) / 2, write);
      }
    }
  }

  /** For a message. */
  public static String describe(List<CatalogField> keys, List<CatalogPartition> batch) {
    return batch.size() == 1
        ? "the partition " + CatalogField.partitionName(keys, batch.get(0).values())
        : "partitions";
  }
}
