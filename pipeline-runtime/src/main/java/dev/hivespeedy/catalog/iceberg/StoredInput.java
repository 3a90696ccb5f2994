package dev.hivespeedy.catalog.iceberg;

import java.io.IOException;
import java.io.InputStream;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** Reads an immutable file of an Iceberg table from a store. */
final class StoredInput implements InputFile {
  static final long UNKNOWN_LENGTH = -1;

  /** The first request usually covers a whole footer. Each sequential request doubles in size. */
  private static final int FIRST_RANGE_BYTES = 64 << 10;

  private static final int MAX_RANGE_BYTES = 8 << 20;

  private final String location;
  private final StoreIo.FileInStore file;
  private long length;

  StoredInput(String location, StoreIo.FileInStore file, long length) {
    this.location = location;
    this.file = file;
    this.length = length;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public boolean exists() {
    return file.store().head(file.key()).isPresent();
  }

  @Override
  public long getLength() {
    if (length == UNKNOWN_LENGTH) {
      length =
          file.store()
              .head(file.key())
              .orElseThrow(() -> new NotFoundException("%s is missing", location))
              .size();
    }
    return length;
  }

  @Override
  public SeekableInputStream newStream() {
    return new RangeReader(getLength());
  }

  /** Fetches the file one byte range at a time. */
  private final class RangeReader extends SeekableInputStream {
    private final long end;
    private byte[] range = {};
    private long rangeStart;
    private long position;

    RangeReader(long end) {
      this.end = end;
    }

    @Override
    public long getPos() {
      return position;
    }

    @Override
    public void seek(long target) {
      position = target;
    }

    @Override
    public int read() throws IOException {
      return position < end ? fetch(1)[(int) (position++ - rangeStart)] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int from, int wanted) throws IOException {
      if (position >= end) {
        return wanted == 0 ? 0 : -1;
      }
      byte[] bytes = fetch(wanted);
      int at = (int) (position - rangeStart);
      int count = Math.min(wanted, bytes.length - at);
      System.arraycopy(bytes, at, into, from, count);
      position += count;
      return count;
    }

    /** Returns the buffered range that contains the position, and fetches it if necessary. */
    private byte[] fetch(int wanted) throws IOException {
      long rangeEnd = rangeStart + range.length;
      if (position < rangeStart || position >= rangeEnd) {
        int usual = Math.max(FIRST_RANGE_BYTES, position == rangeEnd ? 2 * range.length : 0);
        int size = (int) Math.min(end, Math.min(MAX_RANGE_BYTES, Math.max(usual, wanted)));
        long start = Math.min(position, end - size);
        try (InputStream in = file.store().open(file.key(), start, size)) {
          range = in.readNBytes(size);
        }
        rangeStart = start;
      }
      return range;
    }
  }
}
