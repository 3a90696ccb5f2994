package dev.hivespeedy.format.raw;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Utf8;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * UTF-16 as UTF-8. A lone surrogate becomes invalid UTF-8 and so costs at most its own record,
 * where the JDK's decoder would replace it or give up.
 */
final class Utf16Stream extends BulkStream {
  private final ByteBuffer units;
  private final Bytes text = new Bytes();
  private int textRead;

  Utf16Stream(InputStream source, ByteOrder order) {
    super(source);
    units = ByteBuffer.allocate(16 << 10).order(order);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    while (textRead == text.size()) {
      if (!transcode()) {
        return -1;
      }
    }
    int count = Math.min(length, text.size() - textRead);
    System.arraycopy(text.array(), textRead, into, offset, count);
    textRead += count;
    return count;
  }

  private boolean transcode() throws IOException {
    int count = source.read(units.array(), units.position(), units.remaining());
    if (count < 0) {
      if (units.position() > 0) {
        throw new EOFException("it ends inside a character");
      }
      return false;
    }
    units.position(units.position() + count).flip();
    text.clear();
    textRead = 0;
    while (hasCodePoint()) {
      Utf8.encode(nextCodePoint(), text);
    }
    units.compact();
    return true;
  }

  private boolean hasCodePoint() {
    return units.remaining() >= 4 || (units.remaining() >= 2 && !Character.isHighSurrogate(peek()));
  }

  private int nextCodePoint() {
    char unit = units.getChar();
    return Character.isHighSurrogate(unit) && Character.isLowSurrogate(peek())
        ? Character.toCodePoint(unit, units.getChar())
        : unit;
  }

  private char peek() {
    return units.getChar(units.position());
  }
}
