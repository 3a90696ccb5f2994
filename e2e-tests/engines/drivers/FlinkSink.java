import java.io.File;
import java.time.Duration;
import java.util.List;
import java.util.Properties;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.src.FileSource;
import org.apache.flink.connector.file.src.reader.TextLineInputFormat;
import org.apache.flink.core.fs.FileSystem;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.filesystem.BucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.SimpleVersionedStringSerializer;

/**
 * The job that a team would write first: lines, Hive's SerDes, and the stock FileSink. A request is
 * a name, then keys and values: {@code raw} and {@code table} (folders), {@code codec}, {@code
 * paced} (one raw file for each checkpoint), and those of {@link FlinkRows}.
 */
public final class FlinkSink {
  public static void main(String[] arguments) throws Exception {
    Conversation.hold(
        () -> {
          var settings = new Configuration();
          System.getProperties().forEach((key, value) -> settings.setString("" + key, "" + value));
          List.of("rest.bind-address", "rest.address", "jobmanager.bind-host", "taskmanager.host")
              .forEach(key -> settings.setString(key, "127.0.0.1"));
          settings.setString("taskmanager.bind-host", "127.0.0.1");
          settings.setString("restart-strategy.type", "none");
          settings.setString("pipeline.object-reuse", "true");
          settings.setString("state.checkpoints.dir", new File("checkpoints").toURI().toString());
          FileSystem.initialize(settings, null);
          return request -> run(settings, request);
        });
  }

  private static List<List<Object>> run(Configuration settings, List<String> request)
      throws Exception {
    var job = new Properties();
    for (int i = 1; i < request.size(); i += 2) {
      job.setProperty(request.get(i), request.get(i + 1));
    }
    boolean paced = Boolean.parseBoolean(job.getProperty("paced"));
    int parallelism = paced ? 1 : Runtime.getRuntime().availableProcessors();
    var env = StreamExecutionEnvironment.createLocalEnvironment(parallelism, settings);
    env.enableCheckpointing((paced ? Duration.ofMillis(200) : Duration.ofSeconds(30)).toMillis());
    String raw = job.getProperty("raw");
    DataStream<String> lines =
        paced
            // Flink chains no sink to a source of this kind, and rows are not serializable.
            ? env.addSource(new FlinkPacedSource(raw)).disableChaining()
            : env.fromSource(
                FileSource.forRecordStreamFormat(new TextLineInputFormat(), new Path(raw)).build(),
                WatermarkStrategy.noWatermarks(),
                "raw");
    lines
        .map(new FlinkRows(job))
        .sinkTo(
            FileSink.forBulkFormat(new Path(job.getProperty("table")), new FlinkRcFiles(job))
                .withBucketAssigner(new ByPartition())
                .build());
    env.execute();
    return List.of();
  }

  private record ByPartition() implements BucketAssigner<FlinkRows.Row, String> {
    @Override
    public String getBucketId(FlinkRows.Row row, Context context) {
      return row.partition();
    }

    @Override
    public SimpleVersionedSerializer<String> getSerializer() {
      return SimpleVersionedStringSerializer.INSTANCE;
    }
  }
}
