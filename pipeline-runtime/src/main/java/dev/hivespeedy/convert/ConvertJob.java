package dev.hivespeedy.convert;

import dev.hivespeedy.flink.JobSettings;
import dev.hivespeedy.flink.MessageType;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The convert job: encodes staged files in the table's format, and prepares the table's files.
 *
 * <p>It has three steps. Dispatch finds tasks in the ledger, Work runs them in parallel, and Log
 * appends their results to the ledger. No step has Flink state.
 */
public final class ConvertJob {
  private ConvertJob() {}

  /** Starts the job on a cluster. The one argument is the path of the table's resource. */
  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    define(env, ResourceText.read(Path.of(args[0])).awaitSettled(error -> {}));
    env.execute("convert");
  }

  /** Adds the job's operators and settings to {@code env}. */
  public static void define(StreamExecutionEnvironment env, SettledResource resource) {
    Table table = resource.table();
    JobSettings.apply(env, table, table.flink().convertParallelism());

    new DispatchOperator(resource)
        .addTo(env, "Dispatch", "dispatch", new MessageType<>(TaskBatch.class))
        .partitionCustom(Math::floorMod, TaskBatch::worker)
        .map(new WorkFunction(resource), new MessageType<>(TaskResults.class))
        .name("Work")
        .uid("work")
        .flatMap(new WorkLogFunction(resource), Types.VOID)
        .name("Log")
        .uid("log")
        .setParallelism(1);
  }
}
