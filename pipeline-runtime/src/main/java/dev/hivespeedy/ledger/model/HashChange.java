package dev.hivespeedy.ledger.model;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one or more conversions made of a partition's hash files. A conversion that adds a hash puts
 * a file with a new name last, so the last file's key identifies a partition's whole list.
 *
 * @param after the last of the files that the rows were checked against; null if there was none
 * @param files all of the partition's files afterwards
 */
public record HashChange(@Nullable String after, List<HashFile> files) {
  public static HashChange between(List<HashFile> before, List<HashFile> files) {
    return new HashChange(lastKey(before), files);
  }

  /** Whether the rows were checked against exactly these files. */
  public boolean follows(List<HashFile> before) {
    return Objects.equals(after, lastKey(before));
  }

  HashChange then(HashChange next) {
    return new HashChange(after, next.files);
  }

  private static @Nullable String lastKey(List<HashFile> files) {
    return files.isEmpty() ? null : files.get(files.size() - 1).key();
  }
}
