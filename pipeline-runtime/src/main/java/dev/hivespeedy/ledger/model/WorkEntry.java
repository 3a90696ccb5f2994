package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.value.HiddenRecords;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An entry in a build's work log, which says what became of its staged files. Tasks may be
 * repeated, so the first entry for each staged file or chunk wins.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "converted", value = WorkEntry.Converted.class),
  @JsonSubTypes.Type(name = "prepared", value = WorkEntry.Prepared.class),
  @JsonSubTypes.Type(name = "expired", value = WorkEntry.Expired.class),
  @JsonSubTypes.Type(name = "doubt", value = WorkEntry.BuildInvalidated.class)
})
public sealed interface WorkEntry {

  /**
   * Every row of the staged files is now in these chunks, a reject or a duplicate.
   *
   * @param rejectedFrom how many rejects came from each raw file, by key
   * @param hiddenIn the further records that those rejects may hold, for the files that have such
   * @param hashes null if the rows were not de-duplicated
   */
  record Converted(
      List<String> stagedFiles,
      Partition partition,
      List<Chunk> chunks,
      List<RejectFile> rejects,
      Map<String, Long> rejectedFrom,
      Map<String, HiddenRecords> hiddenIn,
      @JsonInclude(JsonInclude.Include.NON_DEFAULT) long duplicates,
      @Nullable HashChange hashes)
      implements WorkEntry {
    /** 0.1.0 did not write {@code hiddenIn}. */
    public Converted {
      hiddenIn = Objects.requireNonNullElse(hiddenIn, Map.of());
    }
  }

  /** These chunks, by key, were joined into an upload that is left open. */
  record Prepared(TableFile file, List<String> chunks) implements WorkEntry {}

  /** A prepared file's upload is gone, so its chunks must be joined again. */
  record Expired(String key) implements WorkEntry {}

  /**
   * The build has a fault and must not be committed. The planner drops it and begins another.
   *
   * @param hashesLost the fault is that a hash file of the committed revision is unusable, so
   *     another late build would fail too
   */
  record BuildInvalidated(
      String reason, @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean hashesLost)
      implements WorkEntry {
    public BuildInvalidated(String reason) {
      this(reason, false);
    }
  }
}
