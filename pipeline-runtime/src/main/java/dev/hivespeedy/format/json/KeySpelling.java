package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.WordScan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One spelling of a key, from its opening quote to its colon. Records mostly repeat their order of
 * keys, so each key knows which came next the last time, and a right guess costs one comparison.
 */
final class KeySpelling {
  private static final int HEAD_BYTES = 2 * Long.BYTES;

  /** The key's node, or null if no watched path leads through the key. */
  final @Nullable KeyNode node;

  KeySpelling next = this;

  private final byte[] spelling;
  private final long firstWord;
  private final long firstMask;
  private final long secondWord;
  private final long secondMask;

  KeySpelling(byte[] spelling, @Nullable KeyNode node) {
    this.node = node;
    this.spelling = spelling;
    byte[] head = Arrays.copyOf(spelling, HEAD_BYTES);
    firstWord = WordScan.at(head, 0);
    firstMask = WordScan.mask(spelling.length);
    secondWord = WordScan.at(head, Long.BYTES);
    secondMask = WordScan.mask(spelling.length - Long.BYTES);
  }

  /**
   * Makes a spelling that {@link #isAt} never matches: the mask turns any text into 0, and the word
   * is -1.
   */
  KeySpelling(@Nullable KeyNode node) {
    this.node = node;
    spelling = new byte[0];
    firstWord = -1;
    firstMask = 0;
    secondWord = 0;
    secondMask = 0;
  }

  int length() {
    return spelling.length;
  }

  boolean isAt(byte[] json, int at) {
    return (WordScan.at(json, at) & firstMask) == firstWord
        && (WordScan.at(json, at + Long.BYTES) & secondMask) == secondWord
        && (spelling.length <= HEAD_BYTES || isWhollyAt(json, at));
  }

  private boolean isWhollyAt(byte[] json, int at) {
    int end = at + spelling.length;
    return end <= json.length && Arrays.equals(spelling, 0, spelling.length, json, at, end);
  }
}
