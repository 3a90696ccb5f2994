import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;
import org.apache.flink.api.common.state.CheckpointListener;
import org.apache.flink.streaming.api.functions.source.SourceFunction;

/** A slow stream: a folder's gzip files, never two within one checkpoint. */
final class FlinkPacedSource implements SourceFunction<String>, CheckpointListener {
  private final String folder;
  private final Semaphore checkpoints = new Semaphore(0);

  FlinkPacedSource(String folder) {
    this.folder = folder;
  }

  @Override
  public void run(SourceContext<String> context) throws Exception {
    for (File file : new File(folder).listFiles()) {
      synchronized (context.getCheckpointLock()) {
        try (var in = new GZIPInputStream(new FileInputStream(file))) {
          new String(in.readAllBytes(), UTF_8).lines().forEach(context::collect);
        }
        checkpoints.drainPermits();
      }
      // The first may have begun before these lines.
      checkpoints.acquire(2);
    }
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) {
    checkpoints.release();
  }

  @Override
  public void cancel() {}
}
