package dev.hivespeedy.status;

import dev.hivespeedy.ledger.model.RowCounts;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** One of a period's {@link RowCounts}, as {@code speedy status}, the page and the log show it. */
public enum CountColumn {
  RECORDS,
  EXPANDED,
  ROWS,
  REJECTED,
  FILTERED,
  DUPLICATES;

  /** The columns that tell something about these periods. */
  public static List<CountColumn> shownFor(List<PeriodReport> periods) {
    return shownFor(
        periods.stream()
            .map(report -> report.totals().counts())
            .reduce(RowCounts.NONE, RowCounts::plus));
  }

  private static List<CountColumn> shownFor(RowCounts counts) {
    return Arrays.stream(values()).filter(column -> column.isShownFor(counts)).toList();
  }

  /** Words the counts for a line of the log, as in {@code rows: 98, rejects: 2}. */
  public static String describe(RowCounts counts) {
    return shownFor(counts).stream()
        .map(column -> (column == REJECTED ? "rejects" : column.word()) + ": " + column.of(counts))
        .collect(Collectors.joining(", "));
  }

  public String heading() {
    return StringUtils.capitalize(word());
  }

  public String cell(RowCounts counts) {
    return DisplayText.number(of(counts));
  }

  private String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  private long of(RowCounts counts) {
    return switch (this) {
      case RECORDS -> counts.records();
      case EXPANDED -> counts.expanded();
      case ROWS -> counts.rows();
      case REJECTED -> counts.rejected();
      case FILTERED -> counts.filtered();
      case DUPLICATES -> counts.duplicates();
    };
  }

  private boolean isShownFor(RowCounts counts) {
    return switch (this) {
      case ROWS, REJECTED -> true;
      case EXPANDED, FILTERED, DUPLICATES -> of(counts) > 0;
      case RECORDS -> counts.isTransformed();
    };
  }
}
