package dev.hivespeedy.format.value;

/** Takes records that cannot be stored. The bytes are valid only during the call. */
public interface RejectSink {
  void reject(String reason, byte[] bytes, int offset, int length);
}
