package dev.hivespeedy.catalog.iceberg;

import java.io.IOException;
import java.io.InputStream;
import org.apache.iceberg.exceptions.NotFoundException;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.SeekableInputStream;

/** A file of an Iceberg table, which never changes. */
final class StoredInput implements InputFile {
  static final long UNKNOWN_LENGTH = -1;

  /** A footer mostly fits the first. Reading on from a window's end doubles the next. */
  private static final int FIRST_WINDOW_BYTES = 64 << 10;

  private static final int MAX_WINDOW_BYTES = 8 << 20;

  private final String location;
  private final StoreIo.Place place;
  private long length;

  StoredInput(String location, StoreIo.Place place, long length) {
    this.location = location;
    this.place = place;
    this.length = length;
  }

  @Override
  public String location() {
    return location;
  }

  @Override
  public boolean exists() {
    return place.store().head(place.key()).isPresent();
  }

  @Override
  public long getLength() {
    if (length == UNKNOWN_LENGTH) {
      length =
          place
              .store()
              .head(place.key())
              .orElseThrow(() -> new NotFoundException("%s is missing", location))
              .size();
    }
    return length;
  }

  @Override
  public SeekableInputStream newStream() {
    return new Windows(getLength());
  }

  /** Fetches a range at a time. */
  private final class Windows extends SeekableInputStream {
    private final long end;
    private byte[] window = {};
    private long windowStart;
    private long position;

    Windows(long end) {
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
      return position < end ? fetch(1)[(int) (position++ - windowStart)] & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int from, int wanted) throws IOException {
      if (position >= end) {
        return wanted == 0 ? 0 : -1;
      }
      byte[] bytes = fetch(wanted);
      int at = (int) (position - windowStart);
      int count = Math.min(wanted, bytes.length - at);
      System.arraycopy(bytes, at, into, from, count);
      position += count;
      return count;
    }

    /** The window that holds the position. */
    private byte[] fetch(int wanted) throws IOException {
      long windowEnd = windowStart + window.length;
      if (position < windowStart || position >= windowEnd) {
        int usual = Math.max(FIRST_WINDOW_BYTES, position == windowEnd ? 2 * window.length : 0);
        int size = (int) Math.min(end, Math.min(MAX_WINDOW_BYTES, Math.max(usual, wanted)));
        long start = Math.min(position, end - size);
        try (InputStream in = place.store().open(place.key(), start, size)) {
          window = in.readNBytes(size);
        }
        windowStart = start;
      }
      return window;
    }
  }
}
