package dev.hivespeedy.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PollingOperatorTest {
  private static final int FAILURES = 3;
  private static final Duration OFTEN = Duration.ofMillis(10);
  private static final int RECORDS_PER_PASS = 5;
  private static final AtomicInteger STARTS = new AtomicInteger();
  private static final AtomicInteger CHECKPOINTS = new AtomicInteger();
  private static final CountDownLatch STALLED = new CountDownLatch(1);
  private static volatile boolean stalledLoopEnded;
  private static volatile List<Integer> received = List.of();
  private static MiniCluster cluster;

  @BeforeAll
  static void start() throws Exception {
    var settings = new Configuration();
    settings.set(RestOptions.BIND_ADDRESS, "127.0.0.1");
    cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setCommonBindAddress("127.0.0.1")
                .withRandomPorts()
                .build());
    cluster.start();
  }

  @BeforeEach
  void reset() {
    STARTS.set(0);
    CHECKPOINTS.set(0);
    received = List.of();
  }

  @AfterAll
  static void stop() throws Exception {
    cluster.close();
  }

  @Test
  void aCheckpointCompletesWhileTheLoopWaitsForTheStore() throws Exception {
    JobID job = submit(job(new Stalling(), Duration.ofHours(1)));
    assertThat(STALLED.await(1, TimeUnit.MINUTES)).isTrue();

    // The trigger is refused until every task runs.
    await()
        .atMost(Duration.ofMinutes(1))
        .ignoreExceptions()
        .until(() -> cluster.triggerCheckpoint(job).get() != null);

    assertThat(stalledLoopEnded).isFalse();
    cluster.cancelJob(job).get();
    cluster.requestJobResult(job).get(1, TimeUnit.MINUTES);
    assertThat(stalledLoopEnded).isTrue();
  }

  @Test
  void everyRecordArrivesOnceThroughFailoversAndTheJobEndsWithTheLoop() throws Exception {
    JobID job = submit(job(new Counting(3, FAILURES), OFTEN));

    cluster.requestJobResult(job).get(1, TimeUnit.MINUTES);

    assertThat(cluster.getJobStatus(job).get()).isEqualTo(JobStatus.FINISHED);
    assertThat(STARTS).hasValue(FAILURES + 1);
    assertEveryNumberOnce();
  }

  /** This is how the Flink operator upgrades a job. */
  @Test
  void aBusyLoopStopsWithASavepointAndGoesOnFromIt(@TempDir Path folder) throws Exception {
    JobID busy = submit(job(new Counting(1_000_000, 0), OFTEN));
    await().atMost(Duration.ofMinutes(1)).until(() -> CHECKPOINTS.get() > 1);

    String savepoint =
        cluster
            .stopWithSavepoint(busy, "file:" + folder, false, SavepointFormatType.CANONICAL)
            .get(1, TimeUnit.MINUTES);
    JobGraph restored = job(new Counting(1, 0), OFTEN);
    restored.setSavepointRestoreSettings(SavepointRestoreSettings.forPath(savepoint, false));
    cluster.requestJobResult(submit(restored)).get(1, TimeUnit.MINUTES);

    assertEveryNumberOnce();
  }

  private static void assertEveryNumberOnce() {
    assertThat(received)
        .isNotEmpty()
        .isEqualTo(IntStream.range(0, received.size()).boxed().toList());
  }

  private static JobID submit(JobGraph job) throws Exception {
    return cluster.submitJob(job).get().getJobID();
  }

  private static JobGraph job(PollingOperator<Integer> loop, Duration checkpointInterval) {
    var settings = new Configuration();
    settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, checkpointInterval);
    settings.set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, false);
    settings.set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay");
    settings.set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, FAILURES);
    settings.set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_DELAY, Duration.ZERO);
    var env = new StreamExecutionEnvironment(settings).setParallelism(1).setBufferTimeout(0);
    loop.addTo(env, "Loop", "loop", Types.INT).transform("Collect", Types.VOID, new Collecting());
    return env.getStreamGraph().getJobGraph();
  }

  /** Stands for a request to the store that gets no answer. */
  private static final class Stalling extends PollingOperator<Integer> {
    private static final long serialVersionUID = 1L;

    @Override
    protected void poll() throws InterruptedException {
      try {
        STALLED.countDown();
        new CountDownLatch(1).await();
      } finally {
        stalledLoopEnded = true;
      }
    }
  }

  /** Emits 0, 1, 2 and so on. Each start ends after some checkpoints, and the first ones fail. */
  private static final class Counting extends PollingOperator<Integer> {
    private static final long serialVersionUID = 1L;

    private final int checkpointsPerStart;
    private final int failures;
    private transient VersionedListState<Integer> state;
    private transient volatile int emitted;

    Counting(int checkpointsPerStart, int failures) {
      this.checkpointsPerStart = checkpointsPerStart;
      this.failures = failures;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
      state = new VersionedListState<>(context, "emitted", Integer.class, 1);
      emitted = state.restored().stream().findAny().orElse(0);
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
      state.save(List.of(emitted));
    }

    @Override
    protected void poll() throws InterruptedException {
      int lastCheckpoint = CHECKPOINTS.get() + checkpointsPerStart;
      while (CHECKPOINTS.get() < lastCheckpoint) {
        int next = emitted + RECORDS_PER_PASS;
        emit(IntStream.range(emitted, next).boxed().toList(), () -> emitted = next);
      }
      if (STARTS.incrementAndGet() <= failures) {
        throw new IllegalStateException("an injected failure");
      }
    }
  }

  /** Keeps what it receives in its state. */
  private static final class Collecting extends AbstractStreamOperator<Void>
      implements OneInputStreamOperator<Integer, Void> {
    private static final long serialVersionUID = 1L;

    private transient VersionedListState<Integer> state;
    private transient List<Integer> numbers;

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
      state = new VersionedListState<>(context, "numbers", Integer.class, 1);
      numbers = new ArrayList<>(state.restored());
    }

    @Override
    public void processElement(StreamRecord<Integer> element) {
      numbers.add(element.getValue());
    }

    @Override
    public void snapshotState(StateSnapshotContext context) throws Exception {
      state.save(numbers);
    }

    @Override
    public void notifyCheckpointComplete(long checkpoint) {
      CHECKPOINTS.incrementAndGet();
    }

    @Override
    public void finish() {
      received = numbers;
    }
  }
}
