package dev.hivespeedy.convert.dedup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.format.chunk.StoredTime;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.pipeline.staged.Frame;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeduplicatorTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 50, 10_000})
  void keepsTheFirstRowOfEachKeyHoweverFewRowsFitIntoMemory(int windowRows, @TempDir Path folder) {
    var random = new Random(windowRows);
    List<Frame> frames = Stream.generate(() -> randomFrame(random)).limit(40).toList();
    Table table = Fixtures.table(folder);
    Build build = Fixtures.build(table, 1, Build.Kind.FULL);
    var key = new KeyColumns(List.of(0), false);
    List<String> kept = new ArrayList<>();
    var deduplicator =
        new Deduplicator(
            new RowKeys(key, build.encoding(), StoredTime.WALL_CLOCK, build.uuid()),
            new HashStore(Fixtures.storage(table), build.id(), List.of()),
            frames.iterator()::next,
            (frame, isFirst) -> keep(rowsOf(frame), isFirst, kept));

    frames.forEach(frame -> deduplicator.add(frame, windowRows));
    deduplicator.flush();

    List<String> all = frames.stream().flatMap(frame -> rowsOf(frame).stream()).toList();
    assertThat(kept).isEqualTo(all.stream().distinct().toList());
    assertThat(deduplicator.duplicates()).isPositive().isEqualTo(all.size() - kept.size());
  }

  private static void keep(List<String> rows, IntPredicate isFirst, List<String> kept) {
    for (int i = 0; i < rows.size(); i++) {
      if (isFirst.test(i)) {
        kept.add(rows.get(i));
      }
    }
  }

  private static Frame randomFrame(Random random) {
    int rows = 1 + random.nextInt(30);
    byte[] lines =
        random
            .ints(rows, 0, 400)
            .mapToObj(id -> "[1," + id + "]\n")
            .collect(joining())
            .getBytes(UTF_8);
    return new Frame("raw", rows, lines, lines.length);
  }

  private static List<String> rowsOf(Frame frame) {
    return new String(frame.lines(), 0, frame.length(), UTF_8).lines().toList();
  }
}
