package dev.hivespeedy.store;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Streams the body of a GET. If the connection breaks, another GET fetches the rest. */
final class ResumingStream extends InputStream {
  /** Fetches a range of the same version of the file. */
  interface RangeRequest {
    ResponseInputStream<GetObjectResponse> get(long offset, long length);
  }

  private final String description;
  private final RangeRequest rest;
  private final long end;
  private final Backoff backoff;
  private ResponseInputStream<GetObjectResponse> body;
  private long position;
  private boolean closed;

  ResumingStream(
      String description,
      ResponseInputStream<GetObjectResponse> body,
      long offset,
      long end,
      RangeRequest rest,
      Backoff backoff) {
    this.description = description;
    this.body = body;
    this.position = offset;
    this.end = end;
    this.rest = rest;
    this.backoff = backoff;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (closed) {
      throw new IllegalStateException("The stream of " + description + " is closed");
    }
    if (length == 0) {
      return 0;
    }
    while (position < end) {
      try {
        int count = body.read(into, offset, (int) Math.min(length, end - position));
        if (count < 0) {
          throw new EOFException("the answer ended early");
        }
        position += count;
        backoff.reset();
        return count;
      } catch (IOException | SdkException e) {
        resume(e);
      }
    }
    return -1;
  }

  private void resume(Exception fault) {
    body.abort();
    if (!backoff.tryAgain()) {
      throw new StoreException(
          "Cannot read %s beyond byte %d: %s. Check the network."
              .formatted(description, position, fault.getMessage()),
          fault);
    }
    body = rest.get(position, end - position);
  }

  /** Without it, a gzip reader takes the end of one member for the end of the file. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, end - position);
  }

  @Override
  public void close() {
    closed = true;
    if (position < end) {
      // Abort, because close would download the rest in order to reuse the connection.
      body.abort();
      return;
    }
    try {
      body.close();
    } catch (IOException | SdkException e) {
      // All bytes have arrived, so only the connection is lost.
      body.abort();
    }
  }
}
