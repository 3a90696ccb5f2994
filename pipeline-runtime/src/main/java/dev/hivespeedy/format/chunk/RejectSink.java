package dev.hivespeedy.format.chunk;

import dev.hivespeedy.format.value.Rejection;

/** Takes the staged rows that cannot be stored. */
public interface RejectSink {
  /** {@code recordNumber} is the place of the row's record in its raw file. */
  void reject(long recordNumber, Rejection why);
}
