package dev.hivespeedy.format.value;

/** Takes records that cannot be stored. The bytes are valid only during the call. */
public interface RejectSink {
  void reject(Rejection why, byte[] bytes, int offset, int length);
}
