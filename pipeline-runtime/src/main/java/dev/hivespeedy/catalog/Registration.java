package dev.hivespeedy.catalog;

import dev.hivespeedy.format.Partition;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.collections4.ListUtils;

/**
 * The partitions that one period should have in the catalog, and what it takes to get there. Pure.
 *
 * @param timeValues the period's
 * @param columns those that its files hold
 */
public record Registration(
    CatalogTable table,
    List<String> timeValues,
    List<CatalogField> columns,
    Map<Partition, Statistics> partitions) {

  /** Each list may be empty. */
  public record Changes(
      List<CatalogPartition> add, List<CatalogPartition> update, List<CatalogPartition> drop) {
    public boolean isEmpty() {
      return add.isEmpty() && update.isEmpty() && drop.isEmpty();
    }
  }

  /** The values of each partition. */
  public List<List<String>> values() {
    return partitions.keySet().stream().map(this::values).toList();
  }

  /** It points out of the period's folder, to files that the folder's rules have not seen. */
  public boolean isForeign(CatalogPartition partition) {
    String period = descriptor(timeValues).folder().orElseThrow() + "/";
    return partition.files().folder().filter(at -> (at + "/").startsWith(period)).isEmpty();
  }

  public Changes changesTo(List<CatalogPartition> found) {
    Map<List<String>, CatalogPartition> unwanted = new LinkedHashMap<>();
    found.forEach(partition -> unwanted.put(partition.values(), partition));
    List<CatalogPartition> add = new ArrayList<>();
    List<CatalogPartition> update = new ArrayList<>();
    partitions.forEach(
        (partition, statistics) -> {
          List<String> values = values(partition);
          StorageInfo files = descriptor(values);
          CatalogPartition there = unwanted.remove(values);
          if (there == null) {
            add.add(new CatalogPartition(values, files, statistics.laidOver(Map.of())));
          } else if (!there.files().reads(files) || !statistics.areIn(there.properties())) {
            update.add(
                new CatalogPartition(values, files, statistics.laidOver(there.properties())));
          }
        });
    return new Changes(add, update, List.copyOf(unwanted.values()));
  }

  public String name(CatalogPartition partition) {
    return CatalogField.partitionName(table.keys(), partition.values());
  }

  private StorageInfo descriptor(List<String> values) {
    return table.files().below(CatalogField.partitionName(table.keys(), values), columns);
  }

  private List<String> values(Partition partition) {
    return ListUtils.union(timeValues, CatalogField.partitionValues(partition.path()));
  }
}
