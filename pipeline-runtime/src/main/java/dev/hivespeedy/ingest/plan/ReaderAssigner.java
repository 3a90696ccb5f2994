package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.message.ReadTask;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.metrics.Counter;

/** Gives each raw file to the reader that has been given the fewest bytes. */
public final class ReaderAssigner implements PlannerOutput {
  /** Opening a file takes about as long as reading this much of it. */
  private static final long BYTES_PER_OPEN = 256 << 10;

  private final long[] given;
  private final Consumer<PlannerMessage> out;
  private final Counter repeated;

  public ReaderAssigner(int readers, Consumer<PlannerMessage> out, Counter repeated) {
    this.given = new long[readers];
    this.out = out;
    this.repeated = repeated;
  }

  @Override
  public void read(List<ReadTask> items) {
    Map<Integer, List<ReadTask>> shares = new TreeMap<>();
    for (ReadTask item : items) {
      int reader = 0;
      for (int other = 1; other < given.length; other++) {
        reader = given[other] < given[reader] ? other : reader;
      }
      given[reader] += item.file().size() + BYTES_PER_OPEN;
      shares.computeIfAbsent(reader, unused -> new ArrayList<>()).add(item);
    }
    shares.forEach((reader, share) -> out.accept(new PlannerMessage.Assignment(reader, share)));
  }

  @Override
  public void order(PlannerMessage.Order order) {
    out.accept(order);
  }

  @Override
  public void repeated() {
    repeated.inc();
  }
}
