package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.Reason;

/** The operator cannot act on a table's spec. The message goes into the table's status. */
final class RefusedException extends Exception {
  private final Reason reason;

  RefusedException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** Tells whether the refusal can end without an edit of the table. */
  boolean mayEndByItself() {
    return reason != Reason.INVALID_SPEC;
  }

  ConditionState condition() {
    return new ConditionState(reason, String.valueOf(getMessage()));
  }
}
