package dev.hivespeedy.format.vector;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.format.value.WallClock;
import java.io.IOException;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/** Writes one chunk with the ORC or the Parquet library. Not thread-safe. */
public interface ChunkWriter extends AutoCloseable {
  void write(VectorizedRowBatch batch) throws IOException;

  /** Appends the row groups and then their index, and returns the length of the index. */
  int finish() throws IOException;

  /** Frees the writer's resources, whether or not the chunk was finished. */
  @Override
  void close();

  /** Opens the writers of one format. */
  interface Factory {
    /** Opens a writer that appends to {@code out}, which must be empty. */
    ChunkWriter open(Bytes out) throws IOException;

    /**
     * The seconds from 1970 that the format stores for a time.
     *
     * @throws UnfitValueException if the format would give back another time
     */
    long storedSeconds(WallClock time) throws UnfitValueException;
  }
}
