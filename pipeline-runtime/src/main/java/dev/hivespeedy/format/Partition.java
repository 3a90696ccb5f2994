package dev.hivespeedy.format;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Set;

/**
 * The values of the dynamic columns, as the folders that Hive would make of them.
 *
 * @param path such as {@code action=click/}, below the period's folder; empty with no such columns
 */
public record Partition(@JsonValue String path) {
  /** Where records go that were rejected before their partition was known. No table folder. */
  public static final Partition REJECTS = new Partition("_rejects");

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  public Partition {}

  /** How many of them are folders of the table, and so count toward {@code maxPartitions}. */
  public static int countFolders(Set<Partition> partitions) {
    return partitions.size() - (partitions.contains(REJECTS) ? 1 : 0);
  }
}
