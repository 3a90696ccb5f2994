package dev.hivespeedy.ledger.model;

import dev.hivespeedy.api.HoldReason;

/** Why a period cannot be committed, and what a person can do about it. */
public record Hold(HoldReason reason, String cause, String remedy) {
  /**
   * Whether the planner places and ends this hold, because only a listing of the source shows it.
   */
  public boolean isPlacedByPlanner() {
    return reason == HoldReason.UNREADABLE_SOURCE || reason == HoldReason.RAW_FILES_REPLACED;
  }

  public String message() {
    return cause + (cause.endsWith(".") ? " " : ". ") + remedy + ".";
  }
}
