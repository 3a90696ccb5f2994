package dev.hivespeedy.e2e.faults;

import static dev.hivespeedy.e2e.faults.Activity.CLEANING;
import static dev.hivespeedy.e2e.faults.Activity.COMMITTING;
import static dev.hivespeedy.e2e.faults.Activity.CONVERTING;
import static dev.hivespeedy.e2e.faults.Activity.POLLING;
import static dev.hivespeedy.e2e.faults.Activity.READING;
import static dev.hivespeedy.e2e.faults.Activity.RECORDING;
import static dev.hivespeedy.e2e.faults.Activity.STAGING;
import static java.util.Collections.frequency;
import static java.util.Comparator.comparingDouble;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * What a run does, as its seed decides. Days are numbered from 0, and the last is today. The run
 * has a phase for each day, which ends with that day's wait, and a last one of late files only.
 */
record Script(int days, int rowsPerFile, List<Step> steps) {
  private static final int FILES_PER_STEP = 4;
  private static final int STEPS_PER_DAY = 22;
  private static final int SAVEPOINT_AGE = 3;

  /**
   * Some raw files arrive, and a fault strikes while a process is at work.
   *
   * @param phase the oldest day whose wait is not over
   * @param skip how many requests of that activity pass before the fault
   * @param savepoint whether to take one first, for a later step to restore
   * @param seed for the fault's details
   */
  record Step(
      int number,
      int phase,
      List<RawFile> files,
      Fault fault,
      Activity activity,
      int skip,
      boolean savepoint,
      long seed) {}

  static Script of(long seed, int faults, long rows) {
    int kinds = Fault.values().length;
    if (faults < kinds || rows < 1) {
      throw new IllegalArgumentException("Ask for some rows, and at least " + kinds + " faults");
    }
    var random = new Random(seed);
    int days = Math.max(3, faults / STEPS_PER_DAY);
    List<Fault> deck = deck(faults, random);
    int[] filesSoFar = new int[days];
    List<Step> steps = new ArrayList<>();
    for (int number = 0; number < faults; number++) {
      int phase = number * (days + 1) / faults;
      List<RawFile> files = new ArrayList<>();
      for (int file = 0; file < FILES_PER_STEP; file++) {
        int day = file == 0 ? Math.min(phase, days - 2) : dayOfFile(phase, days, random);
        files.add(new RawFile(day, filesSoFar[day]++));
      }
      // Each day has a file in time, today's too.
      if (filesSoFar[days - 1] == 0) {
        files.add(new RawFile(days - 1, filesSoFar[days - 1]++));
      }
      Fault fault = deck.get(number);
      Activity activity = activity(fault, phase, random);
      int restore = number + SAVEPOINT_AGE;
      boolean savepoint = restore < faults && deck.get(restore) == Fault.OLD_SAVEPOINT;
      int skip = random.nextInt(activity.requests);
      steps.add(
          new Step(number, phase, files, fault, activity, skip, savepoint, random.nextLong()));
    }
    long rowsPerFile = (rows - 1) / ((long) faults * FILES_PER_STEP) + 1;
    return new Script(days, Math.toIntExact(rowsPerFile), steps);
  }

  /** One of each kind, and the rest by their shares. */
  private static List<Fault> deck(int size, Random random) {
    List<Fault> kinds = List.of(Fault.values());
    List<Fault> deck = new ArrayList<>(kinds);
    while (deck.size() < size) {
      deck.add(
          Collections.min(
              kinds, comparingDouble(kind -> frequency(deck, kind) / (double) kind.share)));
    }
    do {
      Collections.shuffle(deck, random);
    } while (deck.indexOf(Fault.OLD_SAVEPOINT) <= SAVEPOINT_AGE);
    return deck;
  }

  /** Today fills all through the run, so that its staged files stay open across many faults. */
  private static int dayOfFile(int phase, int days, Random random) {
    int draw = random.nextInt(10);
    if (draw < 3) {
      return days - 1;
    }
    boolean late = draw < 7 || phase >= days - 1;
    return late ? Math.max(0, Math.min(phase, days - 1) - 1 - random.nextInt(2)) : phase;
  }

  /** Commits get the most, being the most delicate. The first phase has none. */
  private static Activity activity(Fault fault, int phase, Random random) {
    boolean watcher = fault.target == Fault.Target.WATCHER;
    List<Activity> choices = new ArrayList<>();
    if (!watcher) {
      choices.addAll(List.of(READING, RECORDING));
    }
    if (!watcher && phase > 0) {
      choices.addAll(List.of(STAGING, CONVERTING));
    }
    if (fault != Fault.REFUSAL && phase > 0) {
      choices.addAll(List.of(COMMITTING, COMMITTING, CLEANING));
    }
    return choices.isEmpty() ? POLLING : choices.get(random.nextInt(choices.size()));
  }
}
