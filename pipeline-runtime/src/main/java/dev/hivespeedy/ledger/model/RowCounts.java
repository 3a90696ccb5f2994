package dev.hivespeedy.ledger.model;

/**
 * What became of some records. Once all are converted, {@code records + expanded = rows + rejected
 * + filtered + duplicates}.
 *
 * @param records what the raw files held
 * @param expanded the rows that {@code explode} made beyond one for each record
 * @param filtered dropped by {@code where}, or by an {@code explode} that gave no row
 * @param duplicates dropped by {@code deduplicate}
 */
public record RowCounts(
    long records, long expanded, long rows, long rejected, long filtered, long duplicates) {
  public static final RowCounts NONE = new RowCounts(0, 0, 0, 0, 0, 0);

  /** What the ingest job knows of its records. The convert job adds the other counts. */
  public static RowCounts ofReading(long records, long expanded, long filtered) {
    return new RowCounts(records, expanded, 0, 0, filtered, 0);
  }

  public static RowCounts ofConversion(long rows, long rejected, long duplicates) {
    return new RowCounts(0, 0, rows, rejected, 0, duplicates);
  }

  public RowCounts plus(RowCounts other) {
    return new RowCounts(
        records + other.records,
        expanded + other.expanded,
        rows + other.rows,
        rejected + other.rejected,
        filtered + other.filtered,
        duplicates + other.duplicates);
  }

  /**
   * How many rows and rejects the ingest job stages for these records. {@code maxRejectedRatio} is
   * a share of these, so that filtered records do not dilute it.
   */
  public long staged() {
    return records + expanded - filtered;
  }

  /** Whether a transform has added or dropped any row. */
  public boolean isTransformed() {
    return expanded + filtered + duplicates > 0;
  }

  public boolean balances() {
    return staged() == rows + rejected + duplicates;
  }
}
