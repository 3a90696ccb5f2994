import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Properties;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.io.RCFile;
import org.apache.hadoop.hive.ql.io.RCFileOutputFormat;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.util.Progressable;
import org.apache.hadoop.util.ReflectionUtils;

/** Hive's RCFile writer on the stream of Flink's sink. */
record FlinkRcFiles(Properties job) implements BulkWriter.Factory<FlinkRows.Row> {
  @Override
  public BulkWriter<FlinkRows.Row> create(FSDataOutputStream out) throws IOException {
    var conf = new Configuration(false);
    RCFileOutputFormat.setColumnNumber(conf, job.getProperty("from").split(",").length);
    var codec =
        (CompressionCodec)
            ReflectionUtils.newInstance(conf.getClassByNameOrNull(job.getProperty("codec")), conf);
    var writer = new RCFile.Writer(new OneStream(out), conf, new Path("/unused"), null, codec);
    return new BulkWriter<>() {
      @Override
      public void addElement(FlinkRows.Row row) throws IOException {
        writer.append(row.cells());
      }

      @Override
      public void flush() {}

      @Override
      public void finish() throws IOException {
        writer.close();
      }
    };
  }

  /** The writer wants to create and close a file, but the stream is Flink's. */
  private static final class OneStream extends RawLocalFileSystem {
    private final OutputStream out;

    OneStream(OutputStream out) {
      this.out = out;
      setConf(new Configuration(false));
    }

    @Override
    public org.apache.hadoop.fs.FSDataOutputStream create(
        Path path, boolean overwrite, int buffer, short copies, long block, Progressable progress) {
      var buffered =
          new BufferedOutputStream(out) {
            @Override
            public void close() throws IOException {
              flush();
            }
          };
      return new org.apache.hadoop.fs.FSDataOutputStream(buffered, null);
    }
  }
}
