package dev.hivespeedy.simulation;

/** What a {@link Variant}'s table may do between a record and its rows. */
enum TransformStep {
  /** Explodes an array of items. The columns, the partition and the event time are computed. */
  EXPLODE,
  /**
   * Has a filter, which the user edits, and a check. The columns and the partition are computed.
   */
  FILTER,
  DEDUPLICATE
}
