package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.value.RowConverter;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.ValueWriter;
import dev.hivespeedy.format.value.ValueWriter.Container;
import org.jspecify.annotations.Nullable;

/**
 * Holds the cells of one column in a row group, one after another. Each SerDe has a subclass that
 * encodes them.
 */
abstract class ColumnCells implements ValueWriter {
  final Bytes data;
  final CellLengths lengths = new CellLengths();

  /** The innermost container that is open in the current cell. */
  @Nullable OpenContainer innermost;

  private final OpenContainer outermost = new OpenContainer(null);
  private int cellStart;

  ColumnCells(Bytes data) {
    this.data = data;
  }

  @Override
  public final int cellBytes() {
    return data.size() - cellStart;
  }

  final void keepCell() {
    lengths.add(cellBytes());
    cellStart = data.size();
  }

  final void dropCell() {
    data.resize(cellStart);
    innermost = null;
  }

  final int size() {
    return data.size() + lengths.size();
  }

  /** Resets the lengths, after {@link EncoderBuffers#clearGroup} has emptied the data. */
  final void forgetCells() {
    lengths.clear();
    cellStart = 0;
  }

  /** Opens a container whose content starts here. */
  final OpenContainer push(Container container) {
    OpenContainer opened = innermost == null ? outermost : innermost.inner();
    opened.container = container;
    opened.items = 0;
    opened.start = data.size();
    innermost = opened;
    return opened;
  }

  final OpenContainer pop() {
    OpenContainer closed = innermost;
    if (closed == null) {
      throw new IllegalStateException("No container is open");
    }
    innermost = closed.outer;
    return closed;
  }

  /** Counts an item of a container, and returns its index. */
  final int nextItem(OpenContainer in) throws UnfitValueException {
    RowConverter.checkRowBytes(cellBytes());
    return in.items++;
  }
}
