package dev.hivespeedy.ledger.model;

/**
 * A ledger record that can have a field which an older release would ignore, with wrong results.
 * All other records are stored in the first version of the format, which every release reads.
 */
public interface Versioned {
  int FIRST_VERSION = 1;

  /** A build pins its rules, and stages rows in place of raw records. */
  int SECOND_VERSION = 2;

  /** The oldest version of the format whose readers understand this record. */
  int formatVersion();
}
