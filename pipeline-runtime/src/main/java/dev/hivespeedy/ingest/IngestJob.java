package dev.hivespeedy.ingest;

import dev.hivespeedy.flink.JobSettings;
import dev.hivespeedy.flink.MessageType;
import dev.hivespeedy.flink.ResourceFile;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.ingest.log.LogOperator;
import dev.hivespeedy.ingest.message.Block;
import dev.hivespeedy.ingest.message.BlockSerializer;
import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.message.PlannerMessage.Assignment;
import dev.hivespeedy.ingest.message.PlannerMessage.Order;
import dev.hivespeedy.ingest.plan.PlanOperator;
import dev.hivespeedy.ingest.plan.RunMode;
import dev.hivespeedy.ingest.read.ReadOperator;
import dev.hivespeedy.ingest.stage.StageOperator;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** Raw files in, staged files and their log out. The uids are part of the savepoint format. */
public final class IngestJob {
  private IngestJob() {}

  /** On a cluster. The argument is the resource's file. */
  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    ResourceFile resource = ResourceText.read(Path.of(args[0])).awaitSettled(error -> {});
    define(env, resource.awaitLedgerMove(), RunMode.CONTINUOUS);
    env.execute("ingest");
  }

  public static void define(StreamExecutionEnvironment env, ResourceFile resource, RunMode mode) {
    Table table = resource.table();
    JobSettings.apply(env, table, table.flink().ingestParallelism());

    DataStream<PlannerMessage> plan =
        new PlanOperator(resource, mode)
            .addTo(env, "Plan", "plan", new MessageType<>(PlannerMessage.class));
    DataStream<Order> orders = only(Order.class, plan, "orders").broadcast();

    SingleOutputStreamOperator<Block> read =
        only(Assignment.class, plan, "assignments")
            .partitionCustom(Math::floorMod, Assignment::reader)
            .connect(orders)
            .transform(
                "Read",
                new MessageType<>(Block.class, new BlockSerializer()),
                new ReadOperator(resource))
            .uid("read");

    DataStream<LogMessage> stage =
        read.partitionCustom(Math::floorMod, Block::writer)
            .connect(orders)
            .transform("Stage", new MessageType<>(LogMessage.class), new StageOperator(resource))
            .uid("stage");

    stage
        .union(read.getSideOutput(ReadOperator.SIGNALS))
        .connect(orders)
        .transform("Log", Types.VOID, new LogOperator.Factory(resource))
        .uid("record")
        .forceNonParallel();
  }

  private static <T> DataStream<T> only(
      Class<T> type, DataStream<PlannerMessage> plan, String name) {
    return plan.<T>flatMap(
            (directive, out) -> {
              if (type.isInstance(directive)) {
                out.collect(type.cast(directive));
              }
            },
            new MessageType<>(type))
        .name(name)
        .uid(name)
        .forceNonParallel();
  }
}
