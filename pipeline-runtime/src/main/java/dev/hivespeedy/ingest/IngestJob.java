package dev.hivespeedy.ingest;

import dev.hivespeedy.flink.JobSettings;
import dev.hivespeedy.flink.MessageType;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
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

/**
 * The ingest job: reads raw files, stages their records by partition, and logs both in the ledger.
 *
 * <pre>
 * Plan --assignments--> Read --blocks--> Stage --log messages--> Log
 *   |                     '-------------- log messages ---------^
 *   '--orders, broadcast to Read, Stage and Log
 * </pre>
 *
 * <p>Savepoints name each operator by its uid, so a uid must never change.
 */
public final class IngestJob {
  private IngestJob() {}

  /** Starts the job on a cluster. The one argument is the path of the table's resource. */
  public static void main(String[] args) throws Exception {
    var env = StreamExecutionEnvironment.getExecutionEnvironment();
    SettledResource resource = ResourceText.read(Path.of(args[0])).awaitSettled(error -> {});
    define(env, resource.awaitLedgerMove(), RunMode.CONTINUOUS);
    env.execute("ingest");
  }

  /** Adds the job's operators and settings to {@code env}. */
  public static void define(
      StreamExecutionEnvironment env, SettledResource resource, RunMode mode) {
    Table table = resource.table();
    JobSettings.apply(env, table, table.flink().ingestParallelism());

    DataStream<PlannerMessage> plan =
        new PlanOperator(resource, mode)
            .addTo(env, "Plan", "plan", new MessageType<>(PlannerMessage.class));
    DataStream<Order> orders = messagesOfType(Order.class, plan, "orders").broadcast();

    SingleOutputStreamOperator<Block> read =
        messagesOfType(Assignment.class, plan, "assignments")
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
        .union(read.getSideOutput(ReadOperator.LOG_MESSAGES))
        .connect(orders)
        .transform("Log", Types.VOID, new LogOperator.Factory(resource))
        .uid("record") // The step was called Record when its uid was fixed.
        .forceNonParallel();
  }

  private static <T> DataStream<T> messagesOfType(
      Class<T> type, DataStream<PlannerMessage> plan, String name) {
    return plan.<T>flatMap(
            (message, out) -> {
              if (type.isInstance(message)) {
                out.collect(type.cast(message));
              }
            },
            new MessageType<>(type))
        .name(name)
        .uid(name)
        .forceNonParallel();
  }
}
