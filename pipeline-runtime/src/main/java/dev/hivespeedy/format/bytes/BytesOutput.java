package dev.hivespeedy.format.bytes;

import java.io.OutputStream;

/** Lets a library append to {@link Bytes}. */
public final class BytesOutput extends OutputStream {
  private final Bytes out;

  public BytesOutput(Bytes out) {
    this.out = out;
  }

  @Override
  public void write(int oneByte) {
    out.put(oneByte);
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    out.put(bytes, from, from + length);
  }
}
