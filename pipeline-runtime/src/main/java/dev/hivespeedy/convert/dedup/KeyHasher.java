package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.chunk.StoredTime;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.ValueWriter;
import dev.hivespeedy.format.value.WallClock;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Hashes the values of one key at a time. Two keys get the same hash if SQL would put them into one
 * group: -0.0 equals 0.0, NaN equals NaN, and the order of a map's entries does not count.
 *
 * <p>Committed hash files depend on the bytes that are hashed here, so a change to them needs a new
 * {@link HashFileLayout#VERSION}. Not thread-safe.
 */
final class KeyHasher implements ValueWriter {
  // Each value begins with one of these bytes.
  private static final int NULL = 0;
  private static final int VALUE = 1;
  private static final int LONG_DECIMAL = 2;

  /** An array, map or struct that has begun and not ended. One object serves each depth. */
  private final class OpenContainer {
    /** A map's entries are hashed one by one, and their sorted hashes stand for the map. */
    final SaltedDigest entry = new SaltedDigest(salt);

    final Hashes entries = new Hashes(0);
    SaltedDigest outer = key;
    boolean isMap;
    int items;
  }

  private final UUID salt;
  private final StoredTime times;
  private final SaltedDigest key;
  private final List<OpenContainer> open = new ArrayList<>();
  private SaltedDigest out;
  private int depth;
  private boolean hasNull;

  KeyHasher(UUID salt, StoredTime times) {
    this.salt = salt;
    this.times = times;
    key = new SaltedDigest(salt);
    out = key;
  }

  /** Begins a key, and forgets one that was not finished. */
  void beginKey() {
    depth = 0;
    hasNull = false;
    out = key;
    key.begin();
  }

  /** Whether one of the key's columns is NULL. A NULL inside a container does not count. */
  boolean hasNull() {
    return hasNull;
  }

  void finishKeyInto(Hashes hashes) {
    key.finishInto(hashes);
  }

  @Override
  public void writeNull() {
    hasNull |= depth == 0;
    out.put(NULL, 1);
    endValue();
  }

  @Override
  public void writeBoolean(boolean value) {
    writeNumber(value ? 1 : 0);
  }

  @Override
  public void writeInteger(long value, int width) {
    writeNumber(value);
  }

  @Override
  public void writeFloat(float value) {
    writeDouble(value);
  }

  @Override
  public void writeDouble(double value) {
    // Adding zero turns -0.0 into 0.0, and doubleToLongBits gives every NaN the same bits.
    writeNumber(Double.doubleToLongBits(value + 0.0));
  }

  @Override
  public void writeDecimal(long unscaled, int scale) {
    writeNumber(unscaled);
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    byte[] unscaled = value.unscaledValue().toByteArray();
    out.put(LONG_DECIMAL, 1);
    out.put(new Slice().set(unscaled, 0, unscaled.length));
    endValue();
  }

  @Override
  public void writeString(Slice utf8) {
    writeBinary(utf8);
  }

  @Override
  public void writeBinary(Slice bytes) {
    out.put(VALUE, 1);
    out.put(bytes);
    endValue();
  }

  @Override
  public void writeTimestamp(WallClock time) throws UnfitValueException {
    out.put(VALUE, 1);
    out.put(times.seconds(time), Long.BYTES);
    out.put(times.nanos(time), Integer.BYTES);
    endValue();
  }

  @Override
  public void writeDate(int days) {
    writeNumber(days);
  }

  private void writeNumber(long bits) {
    out.put(VALUE, 1);
    out.put(bits, Long.BYTES);
    endValue();
  }

  @Override
  public void begin(Container container, int items) {
    out.put(VALUE, 1);
    out.put(items, Integer.BYTES);
    if (depth == open.size()) {
      open.add(new OpenContainer());
    }
    OpenContainer opened = open.get(depth++);
    opened.isMap = container == Container.MAP;
    if (opened.isMap) {
      opened.items = 0;
      opened.entries.truncate(0);
      opened.outer = out;
      out = opened.entry;
      out.begin();
    }
  }

  @Override
  public void end() {
    OpenContainer closed = open.get(--depth);
    if (closed.isMap) {
      out = closed.outer;
      closed.entries.sort();
      for (int i = 0; i < closed.entries.size(); i++) {
        out.put(closed.entries.high(i), Long.BYTES);
        out.put(closed.entries.low(i), Long.BYTES);
      }
    }
    endValue();
  }

  /** Every second value in a map ends an entry. */
  private void endValue() {
    if (depth > 0) {
      OpenContainer around = open.get(depth - 1);
      if (around.isMap && ++around.items % 2 == 0) {
        out.finishInto(around.entries);
        out.begin();
      }
    }
  }

  /** A hasher keeps no cell, so it sets no limit to a row's size. */
  @Override
  public int cellBytes() {
    return 0;
  }
}
