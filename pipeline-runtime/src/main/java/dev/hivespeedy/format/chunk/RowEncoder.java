package dev.hivespeedy.format.chunk;

import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.value.RejectSink;
import dev.hivespeedy.format.value.RowConverter;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.ValueWriter;
import java.time.ZoneId;
import java.util.List;

/** Turns lines of records into rows or rejects. A subclass says where the rows go. */
public abstract class RowEncoder implements ChunkEncoder {
  /** A converter's buffers stay as large as each column's largest value has made them. */
  private static final int LARGE_RECORD_BYTES = 256 << 10;

  private final List<TypedColumn> columns;
  private final ZoneId zone;
  private RowConverter converter;

  protected RowEncoder(List<TypedColumn> columns, ZoneId zone) {
    this.columns = columns;
    this.zone = zone;
    this.converter = new RowConverter(columns, zone);
  }

  /** Where the next row goes, to be kept or dropped. */
  protected abstract ValueWriter[] cells();

  protected abstract void keepRow();

  protected abstract void dropRow();

  @Override
  public final void add(byte[] lines, int offset, int length, RejectSink rejects) {
    int at = offset;
    while (at < offset + length) {
      at = JsonText.isBlank(lines[at]) ? at + 1 : addRecord(lines, at, rejects);
    }
  }

  private int addRecord(byte[] lines, int start, RejectSink rejects) {
    int end = converter.scan(lines, start);
    try {
      converter.write(cells());
    } catch (UnfitValueException e) {
      dropRow();
      rejects.reject(e.reason(), lines, start, end - start);
      return end;
    } finally {
      if (end - start > LARGE_RECORD_BYTES) {
        converter = new RowConverter(columns, zone);
      }
    }
    keepRow();
    return end;
  }
}
