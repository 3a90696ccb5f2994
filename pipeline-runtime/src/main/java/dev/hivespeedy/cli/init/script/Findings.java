package dev.hivespeedy.cli.init.script;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects what the user must hear about a script, so that all of it can be said at once. */
public final class Findings {
  private final Set<Refusal> refusals = new LinkedHashSet<>();
  private final Set<String> notes = new LinkedHashSet<>();

  public void refuse(int line, String reason) {
    refusals.add(new Refusal(line, reason));
  }

  public void refuse(Collection<Refusal> more) {
    refusals.addAll(more);
  }

  /** Adds something to know or to check, which does not prevent a resource. */
  public void note(String note) {
    notes.add(note);
  }

  public List<String> notes() {
    return List.copyOf(notes);
  }

  /** Throws a {@link RefusedException} if anything has been refused. */
  public void stopIfRefused() {
    if (!refusals.isEmpty()) {
      throw refused();
    }
  }

  /** Adds a refusal after which the work cannot go on, and returns the exception to throw. */
  public RefusedException stop(int line, String reason) {
    refuse(line, reason);
    return refused();
  }

  /** The exception to throw when the work cannot go on after an earlier refusal. */
  public RefusedException refused() {
    return new RefusedException(
        refusals.stream().sorted(Comparator.comparingInt(Refusal::line)).toList());
  }

  /** The script cannot be carried over. The refusals are in the order of their lines. */
  public static final class RefusedException extends RuntimeException {
    private final transient List<Refusal> refusals;

    private RefusedException(List<Refusal> refusals) {
      super(refusals.toString());
      this.refusals = refusals;
    }

    public List<Refusal> refusals() {
      return refusals;
    }
  }
}
