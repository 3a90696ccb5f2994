package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.Reason;

/** A table's spec cannot be acted on. The message is meant for its status. */
final class RefusedException extends Exception {
  private static final long serialVersionUID = 1L;

  private final Reason reason;

  RefusedException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** Whether it can end without an edit of the table. */
  boolean mayPass() {
    return reason != Reason.INVALID_SPEC;
  }

  ConditionState finding() {
    return new ConditionState(reason, String.valueOf(getMessage()));
  }
}
