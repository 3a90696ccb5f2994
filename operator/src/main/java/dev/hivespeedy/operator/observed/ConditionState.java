package dev.hivespeedy.operator.observed;

/** The state of a condition: a reason for scripts, and a message with the cause and the remedy. */
public record ConditionState(Reason reason, String message) {
  /** The state of a table whose spec has these problems, one on each line. */
  public static ConditionState invalidSpec(String problems) {
    return new ConditionState(
        Reason.INVALID_SPEC, "Nothing is started or changed until these are fixed:\n" + problems);
  }
}
