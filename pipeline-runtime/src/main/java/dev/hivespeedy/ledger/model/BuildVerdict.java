package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.SourceLayout;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A record {@code commits/<n>}. Commits and drops compete for the same numbers, so a build is never
 * both, and the live build is by definition the one after the last that has a verdict.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
  @JsonSubTypes.Type(name = "commit", value = BuildVerdict.Commit.class),
  @JsonSubTypes.Type(name = "drop", value = BuildVerdict.Drop.class)
})
public sealed interface BuildVerdict {
  int number();

  /**
   * A change to the period's folder, decided once and rolled forward by whoever finds it.
   *
   * @param build null if the commit only puts a missing {@code _SUCCESS} back
   * @param remove our own earlier files, by their uploads
   * @param removeForeign the keys of others' files that a rebuild replaces
   * @param arrivals of the build's raw files, since its log does not last
   * @param waitTime {@code lateFiles.wait} as it stood
   * @param asOf every raw file that was there at this moment is covered
   */
  record Commit(
      int number,
      int revision,
      @Nullable Build build,
      List<TableFile> add,
      List<Upload> remove,
      List<String> removeForeign,
      List<RejectFile> rejects,
      Totals totals,
      InputSummary input,
      Arrivals arrivals,
      Duration waitTime,
      Instant asOf,
      Instant at)
      implements BuildVerdict, Versioned {
    /** No commit may fail to be read for want of what only describes it. */
    public Commit {
      input = Objects.requireNonNullElse(input, InputSummary.NONE);
      arrivals = Objects.requireNonNullElse(arrivals, Arrivals.NONE);
      waitTime = Objects.requireNonNullElse(waitTime, Duration.ZERO);
      asOf = Objects.requireNonNullElse(asOf, at);
    }

    /** Late builds and compactions take their encoding from the build in a commit. */
    @Override
    public int formatVersion() {
      return build == null ? FIRST_VERSION : build.formatVersion();
    }

    /** It takes rows out of the period, of ours or of another program's. */
    public boolean replaces() {
      return !remove.isEmpty() || !removeForeign.isEmpty();
    }

    /** Changes no file. The {@code _SUCCESS} that it writes says what the lost one said. */
    public static Commit repair(int number, Revision revision) {
      return new Commit(
          number,
          revision.number(),
          null,
          List.of(),
          List.of(),
          List.of(),
          List.of(),
          revision.totals(),
          revision.input(),
          Arrivals.NONE,
          Duration.ZERO,
          revision.asOf(),
          revision.committedAt());
    }
  }

  /**
   * The build will never be committed.
   *
   * @param doubted something went wrong in it, as opposed to its input or its settings changing
   * @param owed the keys of raw files that the period's first revision must still cover
   * @param owedContents those files' contents by key. 0.1.0 did not record them
   */
  record Drop(
      int number,
      int build,
      String reason,
      boolean doubted,
      List<String> owed,
      @Nullable Map<String, FileContent> owedContents,
      int epoch,
      Instant at)
      implements BuildVerdict {
    RequiredFiles required() {
      return new RequiredFiles(Set.copyOf(owed), Objects.requireNonNullElse(owedContents, Map.of()))
          .without(SourceLayout::isFolderMarker);
    }
  }
}
