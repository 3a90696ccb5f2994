package dev.hivespeedy.store;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import java.nio.ByteBuffer;
import software.amazon.awssdk.core.sync.RequestBody;

/** Formats bodies, ranges and ETags for S3 requests. */
final class S3Syntax {
  private S3Syntax() {}

  /** Wraps the buffer without copying it, unlike the SDK's own factory methods. */
  static RequestBody body(ByteBuffer bytes) {
    return RequestBody.fromContentProvider(
        () -> new ByteBufferBackedInputStream(bytes.duplicate()),
        bytes.remaining(),
        "application/octet-stream");
  }

  static String range(long offset, long length) {
    return "bytes=" + offset + "-" + (offset + length - 1);
  }

  static String unquoted(String etag) {
    return etag.replace("\"", "");
  }

  static String quoted(String etag) {
    return '"' + etag + '"';
  }
}
