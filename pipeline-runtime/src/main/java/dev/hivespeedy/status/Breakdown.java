package dev.hivespeedy.status;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.ledger.model.Revision;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A period's rows by partition, and its rejects by reason. Both are largest first.
 *
 * @param partitions of the revision; before the first, what has been converted so far
 * @param rejects of the newest attempt, as {@code speedy rejects} has them
 */
public record Breakdown(List<Share> partitions, List<Rejects> rejects) {
  /** The heading for the rest, since a reject file counts only its first few reasons. */
  private static final String OTHER_REASONS = "other reasons";

  /** One partition, by its folder. */
  public record Share(String folder, long rows, long bytes) {}

  /** The records that were rejected for one reason. A reason never quotes a record. */
  public record Rejects(String reason, long records) {}

  static Breakdown of(PeriodLedger ledger) {
    Stream<Share> pieces =
        ledger
            .history()
            .revision()
            .map(Breakdown::files)
            .or(() -> ledger.live().map(Breakdown::chunks))
            .orElseGet(Stream::empty);
    return new Breakdown(byPartition(pieces), byReason(ledger.rejects()));
  }

  private static Stream<Share> files(Revision revision) {
    return revision.files().stream()
        .map(file -> new Share(file.partition().path(), file.rows(), file.bytes()));
  }

  private static Stream<Share> chunks(LiveBuild live) {
    List<Share> pieces = new ArrayList<>();
    for (Partition partition : live.log().created()) {
      if (!partition.equals(Partition.REJECTS)) {
        List<Chunk> chunks = live.work().chunks().getOrDefault(partition, List.of());
        pieces.add(
            new Share(
                partition.path(),
                chunks.stream().mapToLong(Chunk::rows).sum(),
                chunks.stream().mapToLong(Chunk::bytes).sum()));
      }
    }
    return pieces.stream();
  }

  private static List<Share> byPartition(Stream<Share> pieces) {
    return pieces
        .collect(
            Collectors.toMap(
                Share::folder,
                piece -> piece,
                (a, b) -> new Share(a.folder(), a.rows() + b.rows(), a.bytes() + b.bytes())))
        .values()
        .stream()
        .sorted(Comparator.comparingLong(Share::rows).reversed().thenComparing(Share::folder))
        .toList();
  }

  private static List<Rejects> byReason(List<RejectFile> files) {
    Map<String, Long> counts = RejectFile.reasonsOf(files);
    long named = counts.values().stream().mapToLong(Long::longValue).sum();
    long all = files.stream().mapToLong(RejectFile::records).sum();
    if (named < all) {
      counts.merge(OTHER_REASONS, all - named, Long::sum);
    }
    return counts.entrySet().stream()
        .map(count -> new Rejects(count.getKey(), count.getValue()))
        .sorted(Comparator.comparingLong(Rejects::records).reversed())
        .toList();
  }
}
