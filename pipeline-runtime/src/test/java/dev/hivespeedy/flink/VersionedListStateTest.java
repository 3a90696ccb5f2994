package dev.hivespeedy.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.ledger.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.core.fs.FSDataInputStream;
import org.apache.flink.core.fs.FSDataInputStreamWrapper;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.RoundRobinOperatorStateRepartitioner;
import org.apache.flink.runtime.state.DefaultOperatorStateBackendBuilder;
import org.apache.flink.runtime.state.OperatorStateBackend;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.flink.runtime.state.OperatorStreamStateHandle;
import org.apache.flink.runtime.state.StateInitializationContextImpl;
import org.apache.flink.runtime.state.memory.ByteStreamStateHandle;
import org.apache.flink.runtime.state.memory.MemCheckpointStreamFactory;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.concurrent.FutureUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** State through Flink's own snapshot and restore, under the jobs' settings. */
class VersionedListStateTest {
  private ExecutionConfig settings;
  private int reads;

  @BeforeEach
  void configure(@TempDir Path folder) {
    var env = new StreamExecutionEnvironment();
    JobSettings.apply(env, Fixtures.table(folder), 1);
    settings = env.getConfig();
  }

  @Test
  void isRestoredInBlocksRatherThanByTheByte() throws Exception {
    byte[] tail = bytes(new Random(1), 1 << 20);
    OperatorStateBackend writer = backend(List.of());
    list(writer, "tails").save(List.of(tail));

    assertThat(list(backend(snapshot(writer)), "tails").restored()).containsExactly(tail);
    assertThat(reads).isBetween(1, 2_000);
  }

  @Test
  void stateOfANewerFormatIsRefusedByName() throws Exception {
    OperatorStateBackend writer = backend(List.of());
    var context = new StateInitializationContextImpl(null, writer, null, null, null);
    new VersionedListState<>(context, "tails", byte[].class, 2).save(List.of(new byte[1]));

    assertThatThrownBy(list(backend(snapshot(writer)), "tails")::restored)
        .hasMessage(
            "Flink's state has format version 2, but this release reads up to 1. Use a newer release.");
  }

  record Counter(int value) implements Upgradable {
    @Override
    public Counter upgradedFrom(int version) {
      return new Counter(value + 100 * version);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, 107", "2, 7"})
  void onlyStateOfAnEarlierVersionIsUpgraded(int written, int expected) throws Exception {
    OperatorStateBackend writer = backend(List.of());
    var before = new StateInitializationContextImpl(null, writer, null, null, null);
    new VersionedListState<>(before, "counters", Counter.class, written)
        .save(List.of(new Counter(7)));

    var after =
        new StateInitializationContextImpl(null, backend(snapshot(writer)), null, null, null);
    assertThat(new VersionedListState<>(after, "counters", Counter.class, 2).restored())
        .containsExactly(new Counter(expected));
  }

  /** Several lists, some of them empty, are what Flink's compressed snapshots have tripped on. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})
  void everyRecordComesBackOnceAtAnyParallelism(int seed) throws Exception {
    var random = new Random(seed);
    List<String> names = List.of("a", "b", "c");
    List<List<OperatorStateHandle>> snapshots = new ArrayList<>();
    List<String> saved = new ArrayList<>();
    for (int subtask = random.nextInt(3); subtask >= 0; subtask--) {
      OperatorStateBackend writer = backend(List.of());
      for (String name : names) {
        List<byte[]> records =
            Stream.generate(() -> bytes(random, random.nextInt(1 << random.nextInt(19))))
                .limit(random.nextInt(4))
                .toList();
        list(writer, name).save(records);
        records.forEach(record -> saved.add(describe(name, record)));
      }
      snapshots.add(snapshot(writer));
    }

    List<String> restored = new ArrayList<>();
    for (var share :
        RoundRobinOperatorStateRepartitioner.INSTANCE.repartitionState(
            snapshots, snapshots.size(), 1 + random.nextInt(5))) {
      OperatorStateBackend reader = backend(share);
      for (String name : names) {
        list(reader, name).restored().forEach(record -> restored.add(describe(name, record)));
      }
    }
    assertThat(restored).containsExactlyInAnyOrderElementsOf(saved);
  }

  private static String describe(String list, byte[] record) {
    return list + " " + UUID.nameUUIDFromBytes(record);
  }

  /** Half of them compress and half do not, which Snappy stores differently. */
  private static byte[] bytes(Random random, int length) {
    int values = random.nextBoolean() ? 2 : 256;
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) random.nextInt(values);
    }
    return bytes;
  }

  private OperatorStateBackend backend(List<OperatorStateHandle> state) throws IOException {
    return new DefaultOperatorStateBackendBuilder(
            getClass().getClassLoader(), settings, true, state, new CloseableRegistry())
        .build();
  }

  private static VersionedListState<byte[]> list(OperatorStateBackend backend, String name)
      throws Exception {
    var context = new StateInitializationContextImpl(null, backend, null, null, null);
    return new VersionedListState<>(context, name, byte[].class, 1);
  }

  private List<OperatorStateHandle> snapshot(OperatorStateBackend backend) throws Exception {
    var storage = new MemCheckpointStreamFactory(Integer.MAX_VALUE);
    var options = CheckpointOptions.forCheckpointWithDefaultLocation();
    OperatorStateHandle state =
        FutureUtils.runIfNotDoneAndGet(backend.snapshot(1, 0, storage, options))
            .getJobManagerOwnedSnapshot();
    var file = countingReads(state.asBytesIfInMemory().orElseThrow());
    return List.of(new OperatorStreamStateHandle(state.getStateNameToPartitionOffsets(), file));
  }

  private ByteStreamStateHandle countingReads(byte[] content) {
    return new ByteStreamStateHandle(UUID.randomUUID().toString(), content) {
      @Override
      public FSDataInputStream openInputStream() throws IOException {
        return new FSDataInputStreamWrapper(super.openInputStream()) {
          @Override
          public int read() throws IOException {
            reads++;
            return super.read();
          }

          @Override
          public int read(byte[] buffer, int offset, int length) throws IOException {
            reads++;
            return super.read(buffer, offset, length);
          }
        };
      }
    };
  }
}
