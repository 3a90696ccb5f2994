package dev.hivespeedy.format.raw;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.value.RejectSink;
import dev.hivespeedy.format.value.UnfitValueException;

/** Takes what a {@code RawFileReader} finds. The bytes are valid only during the call. */
public interface RecordSink extends RejectSink {
  /**
   * A well-formed JSON object that holds no line break. Equal partitions are mostly the same
   * object.
   */
  void record(Partition partition, byte[] bytes, int offset, int length);

  /**
   * Who takes a record of this event time, which is on the table's wall clock.
   *
   * @throws UnfitValueException if nobody does
   */
  default RecordSink at(long wallSeconds) throws UnfitValueException {
    return this;
  }
}
