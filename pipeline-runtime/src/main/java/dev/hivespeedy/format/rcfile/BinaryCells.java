package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.WallClock;
import java.math.BigDecimal;

/**
 * Writes cells as LazyBinaryColumnarSerDe reads them. An empty cell is NULL. Inside a container, a
 * bit tells whether an item is there, and an item of no fixed size comes after its length.
 */
final class BinaryCells extends ColumnCells {
  /** The SerDe uses this byte for the empty string. Alone, it is not valid UTF-8. */
  private static final int EMPTY_STRING = 0xBF;

  private final StoredTimes times;

  BinaryCells(Bytes data, StoredTimes times) {
    super(data);
    this.times = times;
  }

  @Override
  public void writeNull() throws UnfitValueException {
    item(0);
  }

  @Override
  public void writeBoolean(boolean value) throws UnfitValueException {
    item(1);
    data.put(value ? 1 : 0);
  }

  @Override
  public void writeInteger(long value, int width) throws UnfitValueException {
    item(1);
    if (width <= Short.BYTES) {
      data.putNumber(value, width);
    } else {
      Writables.putVLong(value, data);
    }
  }

  @Override
  public void writeFloat(float value) throws UnfitValueException {
    item(1);
    data.putInt(Float.floatToIntBits(value));
  }

  @Override
  public void writeDouble(double value) throws UnfitValueException {
    item(1);
    data.putNumber(Double.doubleToLongBits(value), Double.BYTES);
  }

  /**
   * Writes the scale, and then the digits in two's complement. Trailing zeros are dropped, as in
   * Hive.
   */
  @Override
  public void writeDecimal(long unscaled, int scale) throws UnfitValueException {
    item(1);
    long digits = unscaled;
    int decimals = scale;
    for (; decimals > 0 && digits % 10 == 0; decimals--) {
      digits /= 10;
    }
    int length = (Long.SIZE - Long.numberOfLeadingZeros(digits < 0 ? ~digits : digits)) / 8 + 1;
    Writables.putVLong(decimals, data);
    Writables.putVLong(length, data);
    data.putNumber(digits, length);
  }

  @Override
  public void writeDecimal(BigDecimal value) throws UnfitValueException {
    item(1);
    BigDecimal shortest = value.setScale(Math.max(0, value.stripTrailingZeros().scale()));
    byte[] digits = shortest.unscaledValue().toByteArray();
    Writables.putVLong(shortest.scale(), data);
    Writables.putVLong(digits.length, data);
    data.put(digits);
  }

  @Override
  public void writeString(Slice utf8) throws UnfitValueException {
    if (innermost == null && utf8.isEmpty()) {
      data.put(EMPTY_STRING);
    } else {
      writeBinary(utf8);
    }
  }

  @Override
  public void writeVarchar(Slice utf8) throws UnfitValueException {
    writeBinary(utf8);
  }

  @Override
  public void writeBinary(Slice bytes) throws UnfitValueException {
    if (innermost != null) {
      item(1);
      Writables.putVLong(bytes.length(), data);
    } else if (bytes.isEmpty()) {
      throw new UnfitValueException("empty, which LazyBinaryColumnar reads as NULL in this type");
    }
    data.put(bytes);
  }

  /**
   * Writes up to three fields. The first is an int with the low 31 bits of the seconds, whose top
   * bit says that the second follows. The second is the nanoseconds with their decimal digits
   * reversed, complemented if the third follows. The third is the high bits of the seconds.
   */
  @Override
  public void writeTimestamp(WallClock time) throws UnfitValueException {
    long seconds = times.toStored(time.seconds());
    int nanos = time.nanos();
    item(1);
    long highBits = seconds >> 31;
    int lowBits = (int) seconds & Integer.MAX_VALUE;
    if (highBits == 0 && nanos == 0) {
      data.putInt(lowBits);
      return;
    }
    data.putInt(lowBits | Integer.MIN_VALUE);
    if (highBits == 0) {
      Writables.putVLong(reversedDigits(nanos), data);
    } else {
      Writables.putVLong(~reversedDigits(nanos), data);
      Writables.putVLong(highBits, data);
    }
  }

  private static int reversedDigits(int nanos) {
    int reversed = 0;
    int rest = nanos;
    for (int i = 0; i < 9; i++) {
      reversed = reversed * 10 + rest % 10;
      rest /= 10;
    }
    return reversed;
  }

  @Override
  public void writeDate(int days) throws UnfitValueException {
    writeInteger(days, Integer.BYTES);
  }

  @Override
  public void begin(Container container, int items) throws UnfitValueException {
    if (innermost != null) {
      item(1);
      data.putInt(0);
    }
    OpenContainer opened = push(container);
    if (container != Container.STRUCT) {
      Writables.putVLong(container == Container.MAP ? items / 2 : items, data);
      opened.presenceBits = data.size();
      data.repeat(0, (items + 7) / 8);
    }
  }

  @Override
  public void end() {
    OpenContainer closed = pop();
    if (innermost != null) {
      data.setInt(closed.start - Integer.BYTES, data.size() - closed.start);
    }
  }

  /**
   * Sets the bit that tells whether the next item is present. A struct has a byte of such bits
   * before every eight fields.
   */
  private void item(int present) throws UnfitValueException {
    OpenContainer in = innermost;
    if (in == null) {
      return;
    }
    int index = nextItem(in);
    int bit = index % 8;
    if (bit == 0 && in.container == Container.STRUCT) {
      in.presenceBits = data.size();
      data.put(0);
    } else if (bit == 0 && index > 0) {
      in.presenceBits++;
    }
    data.array()[in.presenceBits] |= (byte) (present << bit);
  }
}
