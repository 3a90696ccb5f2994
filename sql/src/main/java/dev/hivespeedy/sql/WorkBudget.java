package dev.hivespeedy.sql;

/**
 * Bounds the work that all expressions together do for one record. It counts steps and not time, so
 * the same record is rejected on every machine. A step is about one character that is read or
 * written. One thread.
 */
public final class WorkBudget {
  /** The most characters or bytes in a value that an expression makes. */
  public static final int MAX_LENGTH = 16 << 20;

  /** The most items in an array or a map that an expression reads or makes. */
  public static final int MAX_ITEMS = 1_000_000;

  /** What a library's exception, with its stack trace, counts as. */
  public static final int STEPS_PER_EXCEPTION = 1000;

  private static final long STEPS_PER_RECORD = 50_000_000;
  private static final long STEPS_PER_BYTE = 50;

  private static final long STEPS_FOR_CONSTANTS = 5_000_000;

  private long spent;
  private long limit = STEPS_PER_RECORD;

  /**
   * The allowance for all constants of a table. It is small, since the operator computes them too.
   */
  public static WorkBudget forConstants() {
    WorkBudget budget = new WorkBudget();
    budget.limit = STEPS_FOR_CONSTANTS;
    return budget;
  }

  /** Begins the allowance of a record of this size. */
  public void beginRecord(int bytes) {
    limit = spent + STEPS_PER_RECORD + STEPS_PER_BYTE * bytes;
  }

  /**
   * Counts work, before it is done.
   *
   * @throws EvaluationException if the record's allowance does not cover it
   */
  public void spend(long steps) {
    spent += Math.min(steps, Integer.MAX_VALUE);
    if (isExhausted()) {
      throw new EvaluationException(
          "takes too many steps for one record, as a regular expression does that backtracks without end");
    }
  }

  /** The steps that the record may still take. */
  public long remaining() {
    return limit - spent;
  }

  public boolean isExhausted() {
    return spent > limit;
  }

  /** The steps of all records so far. */
  public long spent() {
    return spent;
  }
}
