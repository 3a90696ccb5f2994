package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.StoredFile;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The names that Hadoop, Flume and other uploaders give a file until it is finished. {@code x.tmp}
 * and {@code x} are one raw file, and the finished name wins.
 */
public final class TemporaryNames {
  private static final List<String> SUFFIXES = List.of("._COPYING_", ".tmp", ".inprogress");

  private TemporaryNames() {}

  public static boolean isTemporary(String key) {
    return !finished(key).equals(key);
  }

  /** The key without its temporary suffix, if it has one. */
  public static String finished(String key) {
    for (String suffix : SUFFIXES) {
      if (key.endsWith(suffix)) {
        return key.substring(0, key.length() - suffix.length());
      }
    }
    return key;
  }

  /** The temporary keys that the same file can have. */
  public static Stream<String> of(String key) {
    String finished = finished(key);
    return SUFFIXES.stream().map(suffix -> finished + suffix);
  }

  /**
   * Keeps one entry for each file: the finished one, or else the largest of the temporary ones.
   *
   * @param wasRead tells a finished name that was read. It wins even if it has since been deleted
   */
  public static Collection<StoredFile> withoutSuperseded(
      List<StoredFile> files, Predicate<String> wasRead) {
    Comparator<StoredFile> preference =
        Comparator.comparing((StoredFile file) -> !isTemporary(file.key()))
            .thenComparingLong(StoredFile::size)
            .thenComparing(StoredFile::key);
    Map<String, StoredFile> winners = new LinkedHashMap<>();
    for (StoredFile file : files) {
      if (!isTemporary(file.key()) || !wasRead.test(finished(file.key()))) {
        winners.merge(finished(file.key()), file, BinaryOperator.maxBy(preference));
      }
    }
    return winners.values();
  }
}
