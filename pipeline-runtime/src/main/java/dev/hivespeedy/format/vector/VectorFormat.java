package dev.hivespeedy.format.vector;

import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.function.Uncheck;

/** A format whose chunks and footer are written by a library: ORC or Parquet. */
public abstract class VectorFormat implements TableFormat {
  protected final Encoding encoding;
  protected final List<TypedColumn> columns;
  protected final HeapEstimate heap;

  protected VectorFormat(Encoding encoding, List<TypedColumn> columns, HeapEstimate heap) {
    this.encoding = encoding;
    this.columns = columns;
    this.heap = heap;
  }

  /** Returns the factory of one encoder's writers, which need not be thread-safe. */
  protected abstract ChunkWriter.Factory newWriterFactory();

  /** Makes a file's footer from the indexes of its chunks. */
  protected abstract byte[] joinIndexes(List<ChunkIndex> chunks) throws IOException;

  @Override
  public final ChunkEncoder newEncoder(long chunkBytes) {
    return new VectorEncoder(columns, encoding.timeZone(), newWriterFactory(), heap);
  }

  @Override
  public final byte[] footer(List<ChunkIndex> chunks) {
    return Uncheck.get(() -> joinIndexes(chunks));
  }

  @Override
  public final long encoderHeapBytes(long jsonBytes) {
    return heap.forJson(jsonBytes);
  }

  @Override
  public final long footerHeapBytes(long indexBytes) {
    return heap.forFooter(indexBytes);
  }
}
