package dev.hivespeedy.ledger.model;

/** The counts of a whole period, late builds included. {@code records = rows + rejected}. */
public record Totals(
    long rawFiles, long records, long rows, long rejected, int partitions, int files) {
  public static final Totals NONE = new Totals(0, 0, 0, 0, 0, 0);
}
