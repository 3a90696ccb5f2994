package dev.hivespeedy.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.commit.CommitWatcher;
import dev.hivespeedy.convert.ConvertJob;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.flink.JobCounters;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ingest.IngestJob;
import dev.hivespeedy.ingest.plan.RunMode;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.executiongraph.AccessExecution;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import picocli.CommandLine.Command;

/** Runs both jobs on a Flink in this JVM, whose graphs show what each subtask did. */
@Command(name = "split", description = "How two subtasks share the work of each step.")
final class Split extends Scenario {
  @Override
  void run(Path folder) throws Exception {
    heading("Shares of two subtasks", "Records read", "Bytes staged", "Rows converted");
    Log log = Logs.ACTIONS.log();
    measure("300 actions", log, folder.resolve("usual"));
    measure(
        "One of them has 80% of the rows",
        log.over(random -> random.nextInt(5) > 0 ? 0 : random.nextInt(1, 300)),
        folder.resolve("skewed"));
  }

  private static void measure(String title, Log log, Path folder) throws Exception {
    Site site = log.schema().site(Site.Kind.LOCAL, folder);
    site.set("flink.ingest.parallelism", "2").set("flink.convert.parallelism", "2");
    List<Path> files = log.write(folder.resolve("made"), 10, 50_000);
    RawFolders.fill(site.rawFolder(), RawFolders.repeated(files, 8));
    SettledResource resource = ResourceText.read(site.file()).settled();
    var watcher =
        new CommitWatcher(
            site::table, site.storage(), Clock.systemUTC(), new SimpleMeterRegistry());
    try (MiniCluster flink = start()) {
      JobID ingest =
          submit(flink, folder, env -> IngestJob.define(env, resource, RunMode.CONTINUOUS));
      JobID convert = submit(flink, folder, env -> ConvertJob.define(env, resource));
      await()
          .until(
              () -> {
                watcher.pass();
                return site.success().isPresent();
              });
      AccessExecutionGraph ingested = end(flink, ingest);
      row(
          "%s | %s | %s | %s",
          title,
          shares(ingested, "Read", task -> tally(task, JobCounters.RECORDS_READ)),
          shares(ingested, "Stage", task -> task.getIOMetrics().getNumBytesIn()),
          shares(end(flink, convert), "Work", task -> tally(task, JobCounters.ROWS_CONVERTED)));
    }
  }

  private static MiniCluster start() throws Exception {
    var flink =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setCommonBindAddress("127.0.0.1")
                .withRandomPorts()
                .setNumSlotsPerTaskManager(4)
                .build());
    flink.start();
    return flink;
  }

  private static JobID submit(
      MiniCluster flink, Path folder, Consumer<StreamExecutionEnvironment> job) throws Exception {
    var settings = new Configuration();
    settings.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file:" + folder.resolve("state"));
    var env = new StreamExecutionEnvironment(settings);
    job.accept(env);
    return flink.submitJob(env.getStreamGraph().getJobGraph()).get().getJobID();
  }

  /** A task hands in its last figures as it ends. */
  private static AccessExecutionGraph end(MiniCluster flink, JobID job) throws Exception {
    flink.cancelJob(job).get();
    flink.requestJobResult(job).get();
    return flink.getExecutionGraph(job).get();
  }

  private static long tally(AccessExecution task, JobCounters tally) {
    return Stream.of(task.getUserAccumulatorsStringified())
        .filter(accumulator -> accumulator.getName().equals(tally.name()))
        .mapToLong(accumulator -> Long.parseLong(accumulator.getValue()))
        .sum();
  }

  private static String shares(
      AccessExecutionGraph job, String step, ToLongFunction<AccessExecution> work) {
    long[] done =
        job.getAllVertices().values().stream()
            .filter(vertex -> vertex.getName().startsWith(step))
            .flatMap(vertex -> Stream.of(vertex.getTaskVertices()))
            .mapToLong(task -> work.applyAsLong(task.getCurrentExecutionAttempt()))
            .toArray();
    assertThat(done).as("the work of %s", step).hasSize(2).doesNotContain(0);
    long first = Math.round(100.0 * done[0] / (done[0] + done[1]));
    return first + ":" + (100 - first);
  }
}
