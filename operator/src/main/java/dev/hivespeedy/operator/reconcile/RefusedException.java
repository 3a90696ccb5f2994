package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.Reason;

/** The operator cannot act on a table's spec. The message goes into the table's status. */
final class RefusedException extends Exception {
  private final Reason reason;
  private final boolean mayEndByItself;

  RefusedException(Reason reason, String message) {
    this(new ConditionState(reason, message));
  }

  RefusedException(ConditionState why) {
    this(why, true);
  }

  private RefusedException(ConditionState why, boolean mayEndByItself) {
    super(why.message());
    this.reason = why.reason();
    this.mayEndByItself = mayEndByItself;
  }

  /** A refusal that only an edit of the table can end. */
  static RefusedException untilEdited(ConditionState why) {
    return new RefusedException(why, false);
  }

  /** Tells whether the refusal can end without an edit of the table. */
  boolean mayEndByItself() {
    return mayEndByItself;
  }

  ConditionState condition() {
    return new ConditionState(reason, String.valueOf(getMessage()));
  }
}
