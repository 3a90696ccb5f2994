package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.table.Period;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/**
 * The content of a {@code _SUCCESS} file.
 *
 * @param commit the number of the commit that wrote it
 */
public record SuccessContent(
    int formatVersion,
    String period,
    int revision,
    Instant committedAt,
    @JsonUnwrapped Totals totals,
    int commit) {

  public static SuccessContent of(Period period, Commit commit) {
    return new SuccessContent(
        1,
        period.toString(),
        commit.revision(),
        commit.at().truncatedTo(ChronoUnit.SECONDS),
        commit.totals(),
        commit.number());
  }

  /** Gives nothing if the bytes are not a {@code _SUCCESS} of ours. */
  public static Optional<SuccessContent> parse(byte[] bytes) {
    try {
      return Optional.ofNullable(StoredJson.MAPPER.readValue(bytes, SuccessContent.class))
          .filter(found -> found.commit() > 0 && found.committedAt() != null);
    } catch (IOException e) {
      return Optional.empty();
    }
  }
}
