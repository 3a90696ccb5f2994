package dev.hivespeedy.convert;

import dev.hivespeedy.flink.JobSettings;
import dev.hivespeedy.flink.MessageType;
import dev.hivespeedy.flink.ResourceFile;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Staged files in, prepared files out. */
public final class ConvertJob {
  private ConvertJob() {}

  /** On a cluster. The argument is the resource's file. */
  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    define(env, ResourceText.read(Path.of(args[0])).awaitSettled(error -> {}));
    env.execute("convert");
  }

  public static void define(StreamExecutionEnvironment env, ResourceFile resource) {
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
