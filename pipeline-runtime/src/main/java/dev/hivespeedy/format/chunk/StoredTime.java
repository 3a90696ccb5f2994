package dev.hivespeedy.format.chunk;

import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.WallClock;

/** What a format keeps of a timestamp. Two times are stored alike if both of these are equal. */
public interface StoredTime {
  /** Keeps the wall-clock time to the nanosecond. */
  StoredTime WALL_CLOCK = new StoredTime() {};

  default long seconds(WallClock time) throws UnfitValueException {
    return time.seconds();
  }

  default int nanos(WallClock time) {
    return time.nanos();
  }
}
