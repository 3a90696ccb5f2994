package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.value.RowConverter;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.ValueWriter;
import dev.hivespeedy.format.value.ValueWriter.Container;
import org.jspecify.annotations.Nullable;

/** One column of a row group: its cells end to end. A subclass spells them as its SerDe does. */
abstract class ColumnCells implements ValueWriter {
  final Bytes data;
  final CellLengths lengths = new CellLengths();

  /** The innermost container that is open in the current cell. */
  @Nullable OpenContainer nest;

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
    nest = null;
  }

  final int size() {
    return data.size() + lengths.size();
  }

  /** Once the {@link EncoderBuffers} have emptied the data. */
  final void forgetCells() {
    lengths.clear();
    cellStart = 0;
  }

  /** Opens a container whose content starts here. */
  final OpenContainer push(Container container) {
    OpenContainer opened = nest == null ? outermost : nest.inner();
    opened.container = container;
    opened.items = 0;
    opened.start = data.size();
    nest = opened;
    return opened;
  }

  final OpenContainer pop() {
    OpenContainer closed = nest;
    if (closed == null) {
      throw new IllegalStateException("No container is open");
    }
    nest = closed.outer;
    return closed;
  }

  /** Counts an item of a container, and returns its index. */
  final int nextItem(OpenContainer in) throws UnfitValueException {
    RowConverter.checkRowBytes(cellBytes());
    return in.items++;
  }
}
