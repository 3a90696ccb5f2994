package dev.hivespeedy.format.orc;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.BytesOutput;
import dev.hivespeedy.format.chunk.ChunkIndex;
import dev.hivespeedy.format.vector.ChunkWriter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.orc.MemoryManager;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.StripeStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.StripeStatisticsImpl;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;

/**
 * Writes a chunk with ORC's writer. The chunk's index is two delimited protobuf messages: a footer
 * that lists only the stripes, and the statistics of those stripes.
 */
final class Stripes implements ChunkWriter {
  private final Bytes out;
  private final ChunkOutput output;
  private final Writer writer;

  Stripes(OrcFile.WriterOptions options, Bytes out) throws IOException {
    this.out = out;
    output = new ChunkOutput(new PositionedStream(out), options);
    writer = open(options, output);
  }

  private static Writer open(OrcFile.WriterOptions options, ChunkOutput output) throws IOException {
    return new WriterImpl(
        null, new Path("chunk"), options.physicalWriter(output).memory(new NoMemoryManager()));
  }

  @Override
  public void write(VectorizedRowBatch batch) throws IOException {
    writer.addRowBatch(batch);
  }

  @Override
  public int finish() throws IOException {
    writer.close();
    out.resize(output.stripesEnd);
    var index = new BytesOutput(out);
    output.footer.writeDelimitedTo(index);
    output.statistics.writeDelimitedTo(index);
    return out.size() - output.stripesEnd;
  }

  /** There is nothing to close, because ORC's writer holds only heap. */
  @Override
  public void close() {}

  /**
   * Makes a file's footer. ORC's writer is told of each stripe as if it were appended, but gets
   * none of its bytes.
   */
  static byte[] footer(OrcFile.WriterOptions options, List<ChunkIndex> chunks) throws IOException {
    var footer = new Bytes();
    var stream = new PositionedStream(footer);
    try (Writer writer = open(options, new FooterOutput(stream, options))) {
      for (ChunkIndex chunk : chunks) {
        var index = new ByteArrayInputStream(chunk.bytes());
        OrcProto.Footer chunkFooter = OrcProto.Footer.parseDelimitedFrom(index);
        OrcProto.Metadata statistics = OrcProto.Metadata.parseDelimitedFrom(index);
        for (int i = 0; i < chunkFooter.getStripesCount(); i++) {
          var stripe = new ReaderImpl.StripeInformationImpl(chunkFooter.getStripes(i), i, 0, null);
          StripeStatistics[] counts = {
            new StripeStatisticsImpl(
                options.getSchema(), statistics.getStripeStats(i).getColStatsList(), true, true)
          };
          writer.appendStripe(new byte[0], 0, 0, stripe, counts);
          stream.elsewhere += stripe.getLength();
        }
      }
    }
    return footer.toArray();
  }

  /** A stream whose position also counts the bytes of the file that are written elsewhere. */
  private static final class PositionedStream extends FSDataOutputStream {
    final Bytes bytes;
    long elsewhere;

    PositionedStream(Bytes bytes) {
      super(new BytesOutput(bytes), null);
      this.bytes = bytes;
    }

    @Override
    public long getPos() {
      return elsewhere + bytes.size();
    }
  }

  /**
   * Leaves out the file's header, widens the row indexes, and captures what goes into the footer.
   */
  private static class ChunkOutput extends PhysicalFsWriter {
    final TypeDescription schema;
    private final PositionedStream stream;
    int stripesEnd;
    OrcProto.Footer footer = OrcProto.Footer.getDefaultInstance();
    OrcProto.Metadata statistics = OrcProto.Metadata.getDefaultInstance();

    ChunkOutput(PositionedStream stream, OrcFile.WriterOptions options) throws IOException {
      super(stream, options, new WriterEncryptionVariant[0]);
      this.stream = stream;
      schema = options.getSchema();
    }

    @Override
    public void writeHeader() throws IOException {
      super.writeHeader();
      stream.elsewhere = stream.bytes.size();
      stream.bytes.clear();
    }

    @Override
    public void writeIndex(StreamName name, OrcProto.RowIndex.Builder index) throws IOException {
      TypeDescription column = schema.findSubtype(name.getColumn());
      for (OrcProto.RowIndexEntry.Builder entry : index.getEntryBuilderList()) {
        entry.setStatistics(
            SafeStatistics.withNullsOfParent(column, SafeStatistics.of(entry.getStatistics())));
      }
      super.writeIndex(name, index);
    }

    @Override
    public void writeFileMetadata(OrcProto.Metadata.Builder builder) throws IOException {
      stripesEnd = stream.bytes.size();
      super.writeFileMetadata(builder);
      statistics = builder.build();
    }

    @Override
    public void writeFileFooter(OrcProto.Footer.Builder builder) throws IOException {
      footer = OrcProto.Footer.newBuilder().addAllStripes(builder.getStripesList()).build();
      super.writeFileFooter(builder);
    }
  }

  /**
   * Widens the statistics of stripes and of the file. This is done only here, because ORC cannot
   * merge statistics that are already widened.
   */
  private static final class FooterOutput extends ChunkOutput {
    FooterOutput(PositionedStream stream, OrcFile.WriterOptions options) throws IOException {
      super(stream, options);
    }

    @Override
    public void writeStatistics(StreamName name, OrcProto.ColumnStatistics.Builder taken) {
      OrcProto.ColumnStatistics safe =
          name.getKind() == OrcProto.Stream.Kind.FILE_STATISTICS
              ? SafeStatistics.ofFile(taken.build())
              : SafeStatistics.of(taken.build());
      TypeDescription column = schema.findSubtype(name.getColumn());
      super.writeStatistics(name, SafeStatistics.withNullsOfParent(column, safe).toBuilder());
    }
  }

  /**
   * ORC's own manager would end stripes early when many writers are open. Our memory budget does
   * that job.
   */
  private static final class NoMemoryManager implements MemoryManager {
    @Override
    public void addWriter(Path path, long bytes, Callback callback) {}

    @Override
    public void removeWriter(Path path) {}

    @Override
    public void addedRow(int rows) {}
  }
}
