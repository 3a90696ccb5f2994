package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One period, as {@code speedy status} and the watcher's {@code /status} show it.
 *
 * @param revision 0 until the first commit
 * @param records the records of the committed revision, or before the first commit, those read so
 *     far. In a revision, {@code records + expanded = rows + rejected + filtered + duplicates}
 * @param expanded the rows that {@code explode} made beyond one for each record
 * @param rows the rows of the committed revision, or before the first commit, the rows converted so
 *     far
 * @param filtered dropped by {@code where}, or by an {@code explode} that gave no row
 * @param duplicates dropped by {@code deduplicate}
 * @param rawFiles the raw files of the committed revision, or before the first commit, the files
 *     read so far
 * @param reason why the period is Held: the cause and the remedy
 * @param committedAt when the newest revision was committed, as an ISO 8601 instant
 * @param firstSuccessAt when the period first got its {@code _SUCCESS}, as an ISO 8601 instant
 * @param latencySeconds the time from the period's end to {@code firstSuccessAt}
 * @param waitingFor what the period's next commit waits for, in words
 * @param absentColumns the columns whose key no record of the revision had
 * @param salvagedFiles damaged raw files of which the revision has only the readable records
 */
@JsonInclude(JsonInclude.Include.ALWAYS)
@Buildable
public record PeriodStatus(
    String period,
    PeriodState state,
    int revision,
    long records,
    long expanded,
    long rows,
    long rejected,
    long filtered,
    long duplicates,
    long rawFiles,
    long heldLateFiles,
    @Nullable HoldReason holdReason,
    @Nullable String reason,
    @Nullable String committedAt,
    @Nullable String firstSuccessAt,
    @Nullable Long latencySeconds,
    @Nullable String waitingFor,
    List<String> absentColumns,
    long salvagedFiles) {
  /** A watcher of an earlier release reports no absent columns. */
  public PeriodStatus {
    absentColumns = requireNonNullElse(absentColumns, List.of());
  }
}
