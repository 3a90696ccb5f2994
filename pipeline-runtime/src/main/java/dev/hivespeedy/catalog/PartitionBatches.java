package dev.hivespeedy.catalog;

import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.collections4.ListUtils;

/** Sends partitions to a catalog in batches. */
public final class PartitionBatches {
  private PartitionBatches() {}

  /**
   * Writes the partitions in batches of {@code size}. A catalog may reject a batch for its size, or
   * for one bad partition that it does not name. A rejected batch is therefore halved until it
   * passes or only the bad partition is left.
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

  /** Names a batch in an error message. */
  public static String describe(List<CatalogField> keys, List<CatalogPartition> batch) {
    return batch.size() == 1
        ? "the partition " + CatalogField.partitionName(keys, batch.get(0).values())
        : "partitions";
  }
}
