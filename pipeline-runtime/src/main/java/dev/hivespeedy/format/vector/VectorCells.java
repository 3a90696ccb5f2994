package dev.hivespeedy.format.vector;

import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.value.RowConverter;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.ValueWriter;
import dev.hivespeedy.format.value.ValueWriter.Container;
import dev.hivespeedy.format.value.WallClock;
import java.math.BigDecimal;
import java.util.Objects;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.Decimal64ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one column into a batch. To drop a row, the caller begins the same cell
 * again, and the next row overwrites it.
 */
final class VectorCells implements ValueWriter {
  private final VectorSlots root;
  private final ChunkWriter.Factory format;

  /** The innermost container that is open in the current cell. */
  private @Nullable VectorSlots open;

  private int row;
  private int bytes;

  /** Where {@link #next} has put the value that is being written. */
  private int slot;

  VectorCells(VectorSlots root, ChunkWriter.Factory format) {
    this.root = root;
    this.format = format;
  }

  void beginCell(int inRow) {
    row = inRow;
    open = null;
    bytes = 0;
  }

  void clear() {
    root.vector.reset();
    beginCell(0);
  }

  @Override
  public int cellBytes() {
    return bytes;
  }

  /**
   * Finds the vector and the slot of the next value, and marks it as not null.
   *
   * @param size about how many bytes the value takes
   */
  private VectorSlots next(int size) throws UnfitValueException {
    bytes += size;
    VectorSlots in = open;
    VectorSlots target;
    if (in == null) {
      target = root;
      slot = row;
    } else {
      RowConverter.checkRowBytes(bytes);
      int item = in.items++;
      int width = in.children.length;
      target = in.children[item % width];
      slot =
          in.vector instanceof MultiValuedColumnVector many
              ? (int) many.offsets[in.slot] + item / width
              : in.slot;
    }
    target.values++;
    target.valueBytes += size;
    target.reserve(slot + 1);
    target.vector.isNull[slot] = false;
    return target;
  }

  @Override
  public void writeNull() throws UnfitValueException {
    VectorSlots target = next(1);
    target.values--;
    target.valueBytes--;
    target.vector.noNulls = false;
    target.vector.isNull[slot] = true;
    if (target.vector instanceof MultiValuedColumnVector many) {
      many.lengths[slot] = 0;
    }
  }

  @Override
  public void writeBoolean(boolean value) throws UnfitValueException {
    writeInteger(value ? 1 : 0, 1);
  }

  @Override
  public void writeInteger(long value, int width) throws UnfitValueException {
    var vector = (LongColumnVector) next(width).vector;
    vector.vector[slot] = value;
  }

  @Override
  public void writeFloat(float value) throws UnfitValueException {
    writeDouble(value);
  }

  @Override
  public void writeDouble(double value) throws UnfitValueException {
    var vector = (DoubleColumnVector) next(Double.BYTES).vector;
    vector.vector[slot] = value;
  }

  @Override
  public void writeDecimal(long unscaled, int scale) throws UnfitValueException {
    ColumnVector vector = next(Long.BYTES).vector;
    if (vector instanceof Decimal64ColumnVector small) {
      small.vector[slot] = unscaled;
    } else {
      ((DecimalColumnVector) vector).vector[slot].setFromLongAndScale(unscaled, scale);
    }
  }

  @Override
  public void writeDecimal(BigDecimal value) throws UnfitValueException {
    var vector = (DecimalColumnVector) next(2 * Long.BYTES).vector;
    vector.vector[slot].set(HiveDecimal.create(value));
  }

  @Override
  public void writeString(Slice utf8) throws UnfitValueException {
    writeBinary(utf8);
  }

  @Override
  public void writeVarchar(Slice utf8) throws UnfitValueException {
    VectorSlots target = next(utf8.length() + 1);
    int end = utf8.to();
    while (target.padded && end > utf8.from() && utf8.array()[end - 1] == ' ') {
      end--;
    }
    ((BytesColumnVector) target.vector).setVal(slot, utf8.array(), utf8.from(), end - utf8.from());
  }

  @Override
  public void writeBinary(Slice value) throws UnfitValueException {
    var vector = (BytesColumnVector) next(value.length() + 1).vector;
    vector.setVal(slot, value.array(), value.from(), value.length());
  }

  @Override
  public void writeTimestamp(WallClock time) throws UnfitValueException {
    long seconds = format.storedSeconds(time);
    int nanos = time.nanos();
    var vector = (TimestampColumnVector) next(Long.BYTES).vector;
    vector.time[slot] = seconds * 1000 + nanos / 1_000_000;
    vector.nanos[slot] = nanos;
  }

  @Override
  public void writeDate(int days) throws UnfitValueException {
    writeInteger(days, Integer.BYTES);
  }

  @Override
  public void begin(Container container, int items) throws UnfitValueException {
    VectorSlots opened = next(1);
    opened.slot = slot;
    opened.items = 0;
    if (opened.vector instanceof MultiValuedColumnVector many) {
      int length = items / opened.children.length;
      many.offsets[slot] = many.childCount;
      many.lengths[slot] = length;
      many.childCount += length;
    }
    open = opened;
  }

  @Override
  public void end() {
    open = Objects.requireNonNull(open).parent;
  }
}
