package dev.hivespeedy.format;

/** Takes what a {@code RawFileReader} finds. The bytes are valid only during the call. */
public interface RecordSink extends RejectSink {
  /**
   * A well-formed JSON object that holds no line break. Equal partitions are mostly the same
   * object.
   */
  void record(Partition partition, byte[] bytes, int offset, int length);
}
