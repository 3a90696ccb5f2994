package dev.hivespeedy.sql.pattern;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Rewrites a valid regular expression so that it cannot work for long unseen by {@link
 * MeteredText}. A matcher can backtrack without reading a character: at the end of a text, {@code
 * (a*|b*)(a*|b*)...c} tries twice as many ways for each further group.
 *
 * <p>A tick is an empty lookahead. It matches everywhere, and makes a matcher with transparent
 * bounds ask for the text's length. One ends each alternative that may have read nothing, so at
 * most one way out of a choice is free.
 */
final class RegexTicks {
  /** What a tick counts as. */
  static final int STEPS = 4;

  private static final String TICK = "(?=)";

  /**
   * A long row of alternatives or quantifiers, which may all read nothing, gets a tick so often.
   */
  private static final int CHOICES_PER_TICK = 16;

  /** What a quantifier would repeat. */
  private enum Atom {
    CHARACTER,
    GROUP,
    /** An anchor, a lookaround, a back reference, or nothing at all. */
    ASSERTION
  }

  /**
   * A group that is open.
   *
   * @param start its index in the output
   * @param commentsOutside whether the flag {@code x} holds after it
   */
  private record Group(Atom kind, int start, boolean commentsOutside) {}

  private final String pattern;
  private final StringBuilder out = new StringBuilder();
  private final Deque<Group> open = new ArrayDeque<>();
  private int at;
  private boolean comments;
  private int captures;
  private int choices;
  private int longestClass;
  private Atom atom = Atom.ASSERTION;
  private int atomStart;

  /** Whether a match that comes to this point has just read a character. */
  private boolean hasRead;

  RegexTicks(String pattern) {
    this.pattern = pattern;
    while (peek() >= 0) {
      int start = out.length();
      char next = take();
      switch (next) {
        case '\\' -> escape(start);
        case '[' -> characterClass(start);
        case '(' -> openGroup(start);
        case '|', ')' -> endAlternative(next, start);
        case '?', '*', '+', '{' -> quantifier(next, start);
        case '^', '$' -> found(Atom.ASSERTION, start);
        default -> found(Atom.CHARACTER, start);
      }
    }
  }

  /** The pattern with its ticks. */
  String rewritten() {
    return out.toString();
  }

  /** The length of the longest class in brackets, whose members a matcher tries one by one. */
  int longestClass() {
    return longestClass;
  }

  private void found(Atom kind, int start) {
    atom = kind;
    atomStart = start;
    hasRead = kind == Atom.CHARACTER;
  }

  private void endAlternative(char end, int start) {
    if (!hasRead) {
      out.insert(start, TICK);
    }
    if (end == '|') {
      afterChoice();
    } else {
      Group group = open.pop();
      comments = group.commentsOutside();
      found(group.kind(), group.start());
    }
  }

  private void quantifier(char first, int start) {
    if (first == '{') {
      takeThrough("}");
    }
    if (!takeIf('?')) {
      takeIf('+');
    }
    if (atom == Atom.ASSERTION) {
      out.insert(start, TICK + ")").insert(atomStart, "(?:");
    }
    boolean repeatsCharacter = atom == Atom.CHARACTER;
    afterChoice();
    hasRead = repeatsCharacter && first == '+';
  }

  private void afterChoice() {
    if (++choices % CHOICES_PER_TICK == 0) {
      out.append(TICK);
    }
    found(Atom.ASSERTION, out.length());
  }

  private void openGroup(int start) {
    boolean outside = comments;
    Atom kind = Atom.GROUP;
    if (!takeIf('?')) {
      captures++;
    } else {
      boolean angle = takeIf('<');
      if (takeIf('=') || takeIf('!')) {
        kind = Atom.ASSERTION;
        // A lookbehind tries each earlier place, and may fail there without reading.
        out.append(angle ? TICK : "");
      } else if (angle) {
        takeThrough(">");
        captures++;
      } else if (!takeIf('>') && readFlags() == ')') {
        found(Atom.ASSERTION, out.length());
        return;
      }
    }
    open.push(new Group(kind, start, outside));
    found(Atom.ASSERTION, out.length());
  }

  /** Gives the character that ends the flags, which is a colon if they begin a group. */
  private char readFlags() {
    boolean turnsOn = true;
    while (peek() != ':' && peek() != ')') {
      char flag = take();
      turnsOn &= flag != '-';
      comments = flag == 'x' ? turnsOn : comments;
    }
    return take();
  }

  private void escape(int start) {
    char letter = take();
    if (letter == 'Q') {
      takeThrough("\\E");
    } else if (letter == 'c') {
      take();
    } else if (letter == 'k') {
      takeThrough(">");
    } else if (("pPxN".indexOf(letter) >= 0 && peek() == '{')
        || (letter == 'b' && pattern.startsWith("{g", at))) {
      takeThrough("}");
    } else if (letter >= '1' && letter <= '9') {
      int group = letter - '0';
      while (peek() >= '0' && peek() <= '9' && group * 10 + peek() - '0' <= captures) {
        group = group * 10 + take() - '0';
      }
    }
    found("bBAGZzk123456789".indexOf(letter) >= 0 ? Atom.ASSERTION : Atom.CHARACTER, start);
  }

  /** A bracket that comes first in a class stands for itself. */
  private void characterClass(int start) {
    if (pattern.startsWith("^", at)) {
      take();
    }
    takeIf(']');
    while (!takeIf(']')) {
      char next = take();
      if (next == '\\') {
        escape(start);
      } else if (next == '[') {
        characterClass(start);
      }
    }
    longestClass = Math.max(longestClass, out.length() - start);
    found(Atom.CHARACTER, start);
  }

  /** Passes empty quotes, and blanks and comments if the flag {@code x} holds. -1 is the end. */
  private int peek() {
    while (at < pattern.length()) {
      char next = pattern.charAt(at);
      if (pattern.startsWith("\\Q\\E", at)) {
        takeThrough("\\E");
      } else if (comments && next == '#') {
        takeThrough("\n");
      } else if (comments && " \t\n\013\f\r".indexOf(next) >= 0) {
        take();
      } else {
        return next;
      }
    }
    return -1;
  }

  private char take() {
    char next = pattern.charAt(at++);
    out.append(next);
    return next;
  }

  private boolean takeIf(char expected) {
    boolean isNext = peek() == expected;
    if (isNext) {
      take();
    }
    return isNext;
  }

  private void takeThrough(String end) {
    int found = pattern.indexOf(end, at);
    int after = found < 0 ? pattern.length() : found + end.length();
    out.append(pattern, at, after);
    at = after;
  }
}
