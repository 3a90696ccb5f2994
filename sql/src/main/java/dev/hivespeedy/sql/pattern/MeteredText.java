package dev.hivespeedy.sql.pattern;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.WorkBudget;

/**
 * The text that a matcher searches. It counts the matcher's calls as steps, and ends the search
 * when the record's budget does not cover them.
 *
 * <p>It also ends a search that recurses too deeply, as {@code (a|b)*} does in a long text. The
 * point at which a stack overflows differs from run to run, but the number of frames after a given
 * number of steps does not. So it counts the frames at fixed steps.
 */
final class MeteredText implements CharSequence {
  private static final int MAX_FRAMES = 100_000;
  private static final int MAX_FRAMES_BETWEEN_COUNTS = 400_000;
  private static final int STEPS_PER_FRAME = 100;

  static {
    // This loads the classes of a count now. One that overflows the stack as it loads is lost.
    countFrames();
  }

  private final int stepsPerRead;
  private final long stepsBetweenCounts;
  private String text = "";
  private WorkBudget budget = new WorkBudget();
  private long steps;
  private long nextCheck = Long.MAX_VALUE;

  /** The matcher must add no more than {@code framesPerStep} to the stack between two steps. */
  MeteredText(int stepsPerRead, int framesPerStep) {
    this.stepsPerRead = stepsPerRead;
    stepsBetweenCounts = (long) stepsPerRead * MAX_FRAMES_BETWEEN_COUNTS / framesPerStep;
  }

  void begin(String searched, WorkBudget allowance) {
    text = searched;
    budget = allowance;
    steps = 0;
    planCheck();
  }

  /** Charges the budget with the steps since the search began. */
  void end() {
    budget.spend(steps);
  }

  void count(long more) {
    steps += more;
    if (steps > nextCheck) {
      check();
    }
  }

  private void check() {
    if (steps > budget.remaining()) {
      end();
    }
    long frames = countFrames();
    steps += frames * STEPS_PER_FRAME;
    if (frames > MAX_FRAMES) {
      throw new EvaluationException(
          "repeats a group of a regular expression too often; write [ab]* or (a|b)*+ for (a|b)*");
    }
    planCheck();
  }

  private void planCheck() {
    nextCheck = Math.min(steps + stepsBetweenCounts, budget.remaining());
  }

  /** Counts the frames above the search's first one, and stops once they are too many. */
  private static long countFrames() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> frame.getDeclaringClass() != Regex.class)
                    .limit(MAX_FRAMES + 1)
                    .count());
  }

  @Override
  public char charAt(int index) {
    count(stepsPerRead);
    return text.charAt(index);
  }

  /** A matcher calls this at each of the {@link RegexTicks}. */
  @Override
  public int length() {
    count((long) stepsPerRead * RegexTicks.STEPS);
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    count(end - start);
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
