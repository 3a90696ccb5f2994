package dev.hivespeedy.sql.pattern;

import dev.hivespeedy.sql.WorkBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of LIKE. It is a list of pieces with a {@code %} between each two. The first piece must
 * begin the text, and the last must end it. Each other piece takes the first place where it fits,
 * which leaves the most room for the rest, so the search never goes back.
 */
public final class LikePattern {
  /** Stands for {@code _} among the code points of a piece. */
  private static final int ANY = -1;

  private final List<Piece> pieces = new ArrayList<>();

  /** A backslash makes a {@code %} or {@code _} after it stand for itself. */
  public LikePattern(String pattern) {
    IntStream.Builder piece = IntStream.builder();
    int at = 0;
    while (at < pattern.length()) {
      int next = pattern.codePointAt(at);
      at += Character.charCount(next);
      if (next == '%') {
        pieces.add(new Piece(piece.build().toArray()));
        piece = IntStream.builder();
      } else if (next == '\\' && (pattern.startsWith("%", at) || pattern.startsWith("_", at))) {
        piece.add(pattern.charAt(at++));
      } else {
        piece.add(next == '_' ? ANY : next);
      }
    }
    pieces.add(new Piece(piece.build().toArray()));
  }

  public boolean matches(String text, WorkBudget budget) {
    int at = pieces.get(0).endIfAt(text, 0, budget);
    int last = pieces.size() - 1;
    if (last == 0) {
      return at == text.length();
    }
    for (int i = 1; i < last && at >= 0; i++) {
      at = pieces.get(i).endOfNext(text, at, budget);
    }
    return at >= 0 && pieces.get(last).ends(text, at, budget);
  }

  /** A part of the pattern that has no {@code %}. */
  private static final class Piece {
    private final int[] codePoints;

    /** The piece as a text, or null if it has a {@code _}. */
    private final @Nullable String literal;

    Piece(int[] codePoints) {
      this.codePoints = codePoints;
      literal =
          ArrayUtils.contains(codePoints, ANY)
              ? null
              : new String(codePoints, 0, codePoints.length);
    }

    /** Gives the index after the piece if it fits at {@code start}, and otherwise -1. */
    int endIfAt(String text, int start, WorkBudget budget) {
      if (literal != null) {
        return text.startsWith(literal, start) ? start + literal.length() : -1;
      }
      int at = start;
      int matched = 0;
      while (matched < codePoints.length && at < text.length()) {
        int next = text.codePointAt(at);
        if (codePoints[matched] != ANY && codePoints[matched] != next) {
          break;
        }
        at += Character.charCount(next);
        matched++;
      }
      budget.spend(matched);
      return matched == codePoints.length ? at : -1;
    }

    /** Gives the index after the first place from {@code from} on where the piece fits, or -1. */
    int endOfNext(String text, int from, WorkBudget budget) {
      if (literal != null) {
        int start = TextSearch.next(text, literal, from, budget);
        return start < 0 ? -1 : start + literal.length();
      }
      for (int at = from; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
        int end = endIfAt(text, at, budget);
        if (end >= 0) {
          return end;
        }
      }
      return -1;
    }

    /** Whether the piece ends the text, and begins no earlier than {@code from}. */
    boolean ends(String text, int from, WorkBudget budget) {
      int start = text.length();
      for (int i = 0; i < codePoints.length; i++) {
        if (start <= from) {
          return false;
        }
        start -= Character.charCount(text.codePointBefore(start));
      }
      return endIfAt(text, start, budget) >= 0;
    }
  }
}
