package dev.hivespeedy.flink;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.common.operators.ProcessingTimeService.ProcessingTimeCallback;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.jspecify.annotations.Nullable;

/**
 * The first step of a job: a loop that polls the ledger and emits work for the other steps.
 *
 * <p>The loop has a thread of its own. Flink takes checkpoints on the task's thread, so a slow
 * request to the store never delays one. The loop hands its records to the task's thread with
 * {@link #emit}.
 *
 * <p>This is an operator behind an {@link IdleSource}, and not a source itself, because a source
 * cannot have named operator state. Existing savepoints hold the planner's state in that form.
 */
public abstract class PollingOperator<T> extends AbstractStreamOperator<T>
    implements OneInputStreamOperator<Long, T> {
  private static final long serialVersionUID = 1L;

  private final IdleSource source = new IdleSource();
  private transient @Nullable Thread loop;
  private transient volatile boolean closed;

  /** Adds this operator to a job, with one subtask, and returns what it emits. */
  public final DataStream<T> addTo(
      StreamExecutionEnvironment env, String name, String uid, TypeInformation<T> type) {
    // forceNonParallel() would change the maximum parallelism, which a savepoint fixes.
    return env.fromSource(source, WatermarkStrategy.noWatermarks(), "Idle")
        .uid(uid + "-source")
        .setParallelism(1)
        .transform(name, type, this)
        .uid(uid)
        .setParallelism(1);
  }

  /** Runs the loop. The job ends if this method returns, and fails if it throws. */
  protected abstract void poll() throws Exception;

  /**
   * Emits the records and runs {@code updateState}, and waits until both are done. No checkpoint
   * can fall between the two, so a checkpoint has either all the records and the new state, or none
   * of the records and the old state.
   */
  protected final void emit(List<T> records, Runnable updateState) throws InterruptedException {
    checkOpen();
    if (records.isEmpty()) {
      updateState.run();
      return;
    }
    var done = new CountDownLatch(1);
    onTaskThread(
        unused -> {
          records.forEach(record -> output.collect(new StreamRecord<>(record)));
          updateState.run();
          done.countDown();
        });
    done.await();
  }

  /** Pauses the loop. The exception that this throws when the task closes ends the loop. */
  protected final void sleep(Duration pause) throws InterruptedException {
    checkOpen();
    Thread.sleep(pause.toMillis());
  }

  /** An interrupt alone would not do, because a library may clear it during a request. */
  private void checkOpen() throws InterruptedException {
    if (closed) {
      throw new InterruptedException();
    }
  }

  /**
   * Uses a timer that is due at once. Flink stops the timers before it takes the last savepoint of
   * a job, so no record follows the end of the stream.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer throws.
  private void onTaskThread(ProcessingTimeCallback action) {
    try {
      getProcessingTimeService().registerTimer(0, action);
    } catch (IllegalStateException e) {
      LOG.debug("The task has shut down its timers, and is about to close this operator", e);
    }
  }

  @Override
  public final void open() {
    loop = new Thread(this::runLoop, Thread.currentThread().getName() + " loop");
    loop.start();
  }

  private void runLoop() {
    try {
      poll();
      source.end();
    } catch (Throwable failure) {
      if (!closed) {
        getContainingTask().getEnvironment().failExternally(failure);
      }
    }
  }

  @Override
  public final void processElement(StreamRecord<Long> never) {}

  /** Waits for the loop to end, so that it never runs beside that of the restarted task. */
  @Override
  public final void close() throws Exception {
    closed = true;
    if (loop != null) {
      loop.interrupt();
      loop.join();
    }
    super.close();
  }
}
