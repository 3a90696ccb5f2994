package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonUnwrapped;

/**
 * The counts of a whole period, late builds included. They are stored as one flat object, and a
 * count that 0.1.0 did not store reads as 0.
 */
public record Totals(long rawFiles, @JsonUnwrapped RowCounts counts, int partitions, int files) {
  public static final Totals NONE = new Totals(0, RowCounts.NONE, 0, 0);

  public long rows() {
    return counts.rows();
  }
}
