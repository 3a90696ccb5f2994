package dev.hivespeedy.format.raw;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.value.RejectSink;
import dev.hivespeedy.format.value.UnfitValueException;

/** Takes what a {@code RawFileReader} finds. The bytes are valid only during the call. */
public interface RecordSink extends RejectSink {
  /**
   * Takes a well-formed JSON object that holds no line break. Equal partitions are usually the same
   * instance, so comparing them is cheap.
   */
  void record(Partition partition, byte[] bytes, int offset, int length);

  /**
   * Gives the sink for a record with this event time, which is in seconds on the table's wall
   * clock.
   *
   * @throws UnfitValueException if the file may not hold a record of that time
   */
  default RecordSink at(long wallSeconds) throws UnfitValueException {
    return this;
  }
}
