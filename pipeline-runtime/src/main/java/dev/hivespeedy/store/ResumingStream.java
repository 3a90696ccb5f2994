package dev.hivespeedy.store;

import java.io.EOFException;
import java.io.IOException;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;

/** Streams the body of a GET. If the connection breaks, another GET fetches the rest. */
final class ResumingStream extends RangeStream {
  /** Fetches a range of the same version of the file. */
  interface RangeRequest {
    ResponseInputStream<GetObjectResponse> get(long offset, long length);
  }

  private final String description;
  private final RangeRequest rest;
  private final Backoff backoff;
  private ResponseInputStream<GetObjectResponse> body;
  private boolean closed;

  ResumingStream(
      String description,
      ResponseInputStream<GetObjectResponse> body,
      long offset,
      long end,
      RangeRequest rest,
      Backoff backoff) {
    super(offset, end);
    this.description = description;
    this.body = body;
    this.rest = rest;
    this.backoff = backoff;
  }

  @Override
  int readAt(long position, byte[] into, int offset, int length) {
    if (closed) {
      throw new IllegalStateException("The stream of " + description + " is closed");
    }
    while (true) {
      try {
        int count = body.read(into, offset, length);
        if (count < 0) {
          throw new EOFException("the response ended early");
        }

        backoff.reset();
        return count;
      } catch (IOException | SdkException e) {
        resume(position, e);
      }
    }
  }

  private void resume(long position, Exception fault) {
    body.abort();
    if (!backoff.tryAgain()) {
      throw new StoreException(
          "Cannot read %s beyond byte %d: %s. Check the network."
              .formatted(description, position, fault.getMessage()),
          fault);
    }
    body = rest.get(position, remaining());
  }

  @Override
  public void close() {
    closed = true;
    if (remaining() > 0) {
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
