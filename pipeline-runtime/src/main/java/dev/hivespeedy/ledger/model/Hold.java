package dev.hivespeedy.ledger.model;

import dev.hivespeedy.api.HoldReason;

/** Why a period cannot be committed, and what a person can do about it. */
public record Hold(HoldReason reason, String cause, String remedy) {
  public String message() {
    return cause + (cause.endsWith(".") ? " " : ". ") + remedy + ".";
  }
}
