package dev.hivespeedy.format.value;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.bytes.WordScan;
import java.math.BigDecimal;
import java.util.Arrays;

/** Finds the keys of one map that are equal as Hive values, as "1" and "1.0" are for an int. */
final class MapKeys implements ScalarWriter {
  /** The keys end to end; key {@code i} lies between bounds {@code i} and {@code i + 1}. */
  private final Bytes keys = new Bytes();

  private int[] bounds = new int[1];
  private boolean[] repeatedLater = {};

  /** A hash table of the keys' numbers, counted from 1. */
  private int[] slots = {};

  private int slotMask;
  private int count;
  private int distinct;

  /** Prepares for a map with this many keys. */
  void reset(int size) {
    int slotCount = Integer.highestOneBit(size | 1) * 4;
    if (slots.length < slotCount) {
      slots = new int[slotCount];
      bounds = new int[slotCount / 2 + 1];
      repeatedLater = new boolean[slotCount / 2];
    }
    Arrays.fill(slots, 0, slotCount, 0);
    slotMask = slotCount - 1;
    keys.clear();
    count = 0;
    distinct = 0;
  }

  /** Frees the memory that a large map took. */
  void release() {
    keys.release();
    slots = new int[0];
    bounds = new int[1];
    repeatedLater = new boolean[0];
  }

  int distinct() {
    return distinct;
  }

  boolean isRepeatedLater(int index) {
    return repeatedLater[index];
  }

  private void endKey() {
    byte[] bytes = keys.array();
    int from = bounds[count];
    int to = keys.size();
    repeatedLater[count] = false;
    bounds[++count] = to;
    distinct++;
    int slot = WordScan.hash(bytes, from, to) & slotMask;
    for (int other; (other = slots[slot]) != 0; slot = (slot + 1) & slotMask) {
      if (Arrays.equals(bytes, bounds[other - 1], bounds[other], bytes, from, to)) {
        repeatedLater[other - 1] = true;
        distinct--;
        break;
      }
    }
    slots[slot] = count;
  }

  private void add(long key) {
    keys.putNumber(key, Long.BYTES);
    endKey();
  }

  private void add(Slice key) {
    keys.put(key);
    endKey();
  }

  @Override
  public void writeNull() throws UnfitValueException {
    throw new UnfitValueException("a map key is empty");
  }

  @Override
  public void writeBoolean(boolean value) {
    add(value ? 1 : 0);
  }

  @Override
  public void writeInteger(long value, int width) {
    add(value);
  }

  @Override
  public void writeFloat(float value) {
    writeDouble(value);
  }

  @Override
  public void writeDouble(double value) {
    // Adding zero turns -0.0 into 0.0, so that the two are one key.
    add(Double.doubleToLongBits(value + 0.0));
  }

  @Override
  public void writeDecimal(long unscaled, int scale) {
    add(unscaled);
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    keys.put(value.toPlainString().getBytes(US_ASCII));
    endKey();
  }

  @Override
  public void writeString(Slice utf8) {
    add(utf8);
  }

  @Override
  public void writeBinary(Slice bytes) {
    add(bytes);
  }

  @Override
  public void writeTimestamp(WallClock time) {
    keys.putInt(time.nanos());
    add(time.seconds());
  }

  @Override
  public void writeDate(int days) {
    add(days);
  }
}
