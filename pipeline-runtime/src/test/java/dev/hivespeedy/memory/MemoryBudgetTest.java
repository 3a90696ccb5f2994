package dev.hivespeedy.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MemoryBudgetTest {
  private static final long MIB = 1 << 20;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 16, 32})
  void allSlotsTogetherLeaveRoomForTheIdleProcess(int slots) {
    long heap = 512 * MIB;
    MemoryBudget budget = MemoryBudget.of(heap, slots, slots);

    long perSlot =
        budget.blockBufferBytes()
            + 3 * budget.stagedTailBytes()
            + 8L * budget.ordinaryRecordBytes()
            + 2L * budget.wholeGzipBytes();

    assertThat(slots * perSlot + budget.shared().totalBytes())
        .isLessThan(heap - SharedMemory.IDLE_PROCESS_BYTES);
  }

  @Test
  void theWorkedExampleOfTheManualHolds() {
    MemoryBudget budget = MemoryBudget.of(1200 * MIB, 2, 2);

    assertThat(budget.blockBufferBytes()).isEqualTo(48 * MIB);
    assertThat(budget.stagedTailBytes()).isEqualTo(75 * MIB / 2);
    assertThat(budget.ordinaryRecordBytes()).isEqualTo(4800 << 10);
    assertThat(budget.wholeGzipBytes()).isEqualTo(75 * MIB / 4);
    assertThat(budget.shared().totalBytes()).isEqualTo(480 * MIB);
    assertThat(budget.convertTaskBytes()).isEqualTo(240 * MIB);
  }

  @Test
  void aRequestForMoreThanAllRunsAloneAndIsGivenBackOnce() {
    var shared = new SharedMemory(512 * MIB, 100 * MIB);

    SharedMemory.Reservation all = shared.reserve(300 * MIB);
    assertThat(shared.tryReserve(1, Duration.ZERO)).isEmpty();
    all.close();
    all.close();

    assertThat(shared.freeBytes()).isEqualTo(100 * MIB);
  }

  @Test
  void aHeapThatIsTooSmallIsToldASizeThatIsEnough() {
    assertThatThrownBy(() -> MemoryBudget.of(100 * MIB, 64, 64))
        .isInstanceOf(HeapTooSmallException.class)
        .hasMessage(
            "The Java heap of 100 MiB is too small for 128 slots. Give it 512 MiB: set"
                + " SPEEDY_JAVA_OPTS=-Xmx512m for the speedy command, or on Kubernetes set the"
                + " job's flink.ingest.memory or flink.convert.memory to 1536Mi.");
    assertThat(MemoryBudget.of(512 * MIB, 64, 64).stagedTailBytes()).isPositive();
  }

  @Test
  void onlyALackOfHeapAsksForMoreHeap() {
    var threads = new OutOfMemoryError("unable to create native thread");

    assertThat(HeapTooSmallException.explain(threads, "a test")).isEmpty();
    assertThat(HeapTooSmallException.explain(new OutOfMemoryError("Java heap space"), "a test"))
        .hasValueSatisfying(e -> assertThat(e).hasMessageContaining("too small for a test. Give"));
  }
}
