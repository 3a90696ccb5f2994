package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Rebuild;
import dev.hivespeedy.table.RecordRules;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One attempt to produce a period from raw files, with all that must not change while it lasts.
 *
 * @param rules null if 0.1.0 began the build; {@link TableOrigin#rulesOf} has them either way
 * @param syncMarker shared by all the build's row groups, so that they concatenate
 * @param rebuilds the names of the rebuilds that its commit will satisfy
 */
public record Build(
    BuildId id,
    Kind kind,
    SourceFolders source,
    Encoding encoding,
    @Nullable RecordRules rules,
    UUID syncMarker,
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
    /** A full build that nothing but small files calls for, so that it may be given up. */
    @JsonProperty("compaction")
    COMPACTION
  }

  /**
   * Release 0.1.0 would ignore the zone, and join chunks of INT64 to those of INT96. It would also
   * ignore {@code maxLead}, and leave out the records in earlier folders.
   */
  @Override
  public int formatVersion() {
    boolean hasLead = rules != null && rules.eventTime() != null && rules.eventTime().allowsLead();
    return encoding.int96Zone() == null && !hasLead ? FIRST_VERSION : SECOND_VERSION;
  }

  /** False without event time, and if 0.1.0 began the build. */
  public boolean maxLeadIsKnown() {
    return rules != null && rules.eventTime() != null && rules.eventTime().maxLead() != null;
  }

  public boolean isFull() {
    return kind != Kind.LATE;
  }

  /** By the rebuilds as they stand now, so that allowing more releases a build that is Held. */
  public boolean isAllowed(List<Rebuild> asked, Predicate<Rebuild> permission) {
    return asked.stream()
        .filter(rebuild -> rebuild.covers(id.period()) && rebuilds.contains(rebuild.name()))
        .anyMatch(permission);
  }
}
