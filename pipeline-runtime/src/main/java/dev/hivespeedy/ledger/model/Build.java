package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Rebuild;
import dev.hivespeedy.table.RecordRules;
import dev.hivespeedy.table.Transform.Deduplication;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to produce a period from raw files. The record pins every setting that must not
 * change while the build lasts.
 *
 * @param rules how records become rows. It is null if 0.1.0 began the build, so read it through
 *     {@link TableOrigin#rulesOf}
 * @param uuid identifies the build even across a deleted ledger. It is also the sync marker of its
 *     RCFile chunks, and the token of its Iceberg snapshot
 * @param rebuilds the names of the rebuilds that its commit will satisfy
 */
public record Build(
    BuildId id,
    Kind kind,
    SourceFolders source,
    Encoding encoding,
    @Nullable RecordRules rules,
    @JsonProperty("syncMarker") UUID uuid,
    long targetFileBytes,
    List<String> rebuilds,
    Instant startedAt)
    implements Versioned {

  /** Whether a build replaces the committed revision or adds to it. */
  public enum Kind {
    @JsonProperty("full")
    FULL,
    @JsonProperty("late")
    LATE,
    /** A full build whose only purpose is to merge small files. It is dropped rather than Held. */
    @JsonProperty("compaction")
    COMPACTION
  }

  /**
   * Release 0.1.0 would ignore the rules, and could read neither the staged rows nor the rejects.
   */
  @Override
  public int formatVersion() {
    return rules == null ? FIRST_VERSION : SECOND_VERSION;
  }

  /**
   * Whether the build was begun with a {@code maxLead}. It was not without event time, or by 0.1.0.
   */
  public boolean maxLeadIsKnown() {
    return rules != null && rules.eventTime() != null && rules.eventTime().maxLead() != null;
  }

  /** Empty if the build keeps duplicates. */
  public Optional<Deduplication> deduplication() {
    return Optional.ofNullable(rules).map(pinned -> pinned.transform().deduplication());
  }

  /** Whether each conversion in this partition needs the keys of all conversions before it. */
  public boolean deduplicates(Partition partition) {
    return deduplication().isPresent() && !partition.equals(Partition.REJECTS);
  }

  public boolean isFull() {
    return kind != Kind.LATE;
  }

  /**
   * Whether one of the build's rebuilds gives a permission. It takes the rebuilds as they are now,
   * so that adding the permission releases a Held build.
   */
  public boolean isAllowed(List<Rebuild> asked, Predicate<Rebuild> permission) {
    return asked.stream()
        .filter(rebuild -> rebuild.covers(id.period()) && rebuilds.contains(rebuild.name()))
        .anyMatch(permission);
  }
}
