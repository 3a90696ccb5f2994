package dev.hivespeedy.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.memory.HeapTooSmallException;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.staged.Frame;
import dev.hivespeedy.pipeline.staged.FrameWriter;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.table.Table;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ConversionMemoryTest {
  private static final int MIB = 1 << 20;

  private Table table;
  private PipelineStores stores;
  private Build build;

  @BeforeEach
  void open(@TempDir Path folder) {
    table =
        Fixtures.edited(
            folder,
            "columns: [{name: id, type: int}]",
            "columns: [{name: s, type: string}]\n    format: Parquet");
    stores = Fixtures.storage(table);
    build = Fixtures.build(table, 1, Build.Kind.FULL);
  }

  @Test
  void aTaskEndsChunksEarlyOnlyIfTheHeapIsSmall() {
    Task.Convert task = stage(Collections.nCopies(160, 100_000));

    assertThat(convert(task, MemoryBudget.of(1024 * MIB, 1, 1))).hasSize(1);
    List<Chunk> chunks = convert(task, MemoryBudget.of(128 * MIB, 4, 4));
    assertThat(chunks).hasSize(2);
    assertThat(chunks.stream().mapToLong(Chunk::rows).sum()).isEqualTo(160);
  }

  @Test
  @Timeout(60)
  void tasksThatAllMeetALargerRecordDoNotDeadlockAndGiveAllMemoryBack() {
    Task.Convert task = stage(List.of(10, MIB, 10, 3 * MIB, 10));
    MemoryBudget budget = MemoryBudget.of(128 * MIB, 4, 4);

    assertThat(Parallel.SHARED.map(Collections.nCopies(8, task), each -> convert(each, budget)))
        .allSatisfy(
            chunks -> assertThat(chunks.stream().mapToLong(Chunk::rows).sum()).isEqualTo(5));
    assertThat(budget.shared().freeBytes()).isEqualTo(budget.shared().totalBytes());
  }

  @Test
  void aRecordThatTheHeapCannotHoldNamesTheSizeToGiveAndIsNoDamage() {
    Task.Convert task = stage(List.of(10, 4 * MIB));
    MemoryBudget budget = MemoryBudget.of(100 * MIB, 1, 1);

    assertThatThrownBy(() -> convert(task, budget))
        .isInstanceOf(HeapTooSmallException.class)
        .hasMessageContaining("too small for converting a record of 4096 KiB. Give it 512 MiB");
    assertThat(budget.shared().freeBytes()).isEqualTo(budget.shared().totalBytes());
  }

  /** Stages one frame for each length, with one row whose string is that long. */
  private Task.Convert stage(List<Integer> lengths) {
    var file = new ByteArrayOutputStream();
    long jsonBytes = 0;
    try (var frames = new FrameWriter()) {
      for (int length : lengths) {
        byte[] line = ("[1,\"" + "x".repeat(length) + "\"]\n").getBytes(UTF_8);
        file.writeBytes(frames.write(new Frame("raw", 1, line, line.length)));
        jsonBytes += line.length;
      }
    }
    byte[] bytes = file.toByteArray();
    stores.staging().put("staged", ByteBuffer.wrap(bytes));
    Checksum checksum = Checksum.of(bytes, 0, bytes.length);
    var partition = new Partition("action=a/");
    return new Task.Convert(
        List.of(
            new FileStaged(partition, "staged", bytes.length, jsonBytes, lengths.size(), checksum)),
        null);
  }

  private List<Chunk> convert(Task.Convert task, MemoryBudget budget) {
    var format = Formats.forBuild(build.encoding(), build.uuid());
    WorkEntry entry =
        new Converter(stores, build, table.partitioning(), format, budget, task).convert();
    return ((WorkEntry.Converted) entry).chunks();
  }
}
