package dev.hivespeedy.convert.dedup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.HashFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the store with a set in memory. A {@code UUID} stands for a hash. */
class HashStoreTest {
  private final Random random = new Random(1);
  private final Set<UUID> expected = new HashSet<>();
  private final List<UUID> stored = new ArrayList<>();
  private HashStore store;

  @BeforeEach
  void open(@TempDir Path folder) {
    var stores = Fixtures.storage(Fixtures.table(folder));
    store = new HashStore(stores, new BuildId(Fixtures.DAY, 1), List.of());
  }

  @Test
  void findsExactlyWhatWasAddedInSmallAndLargeFiles() {
    for (int size : List.of(1, 1, 1500, 70_000, 3, 1024, 20_000, 2)) {
      lookUpAndAdd(size, () -> new UUID(random.nextLong(), random.nextLong()));
    }

    assertThat(store.files()).hasSize(2);
    assertThat(HashFile.hashesIn(store.files())).isEqualTo(expected.size());
  }

  @Test
  void tellsHashesApartThatShareAFingerprintOrAHalf() {
    long[] highs = {Long.MIN_VALUE, Long.MIN_VALUE + 1, -1, 0, 1, Long.MAX_VALUE};
    for (int round = 0; round < 12; round++) {
      lookUpAndAdd(
          900, () -> new UUID(highs[random.nextInt(highs.length)], random.nextInt(4000) - 2000));
    }

    assertThat(HashFile.hashesIn(store.files())).isEqualTo(expected.size());
  }

  @Test
  void manyHashesAreDividedAmongFilesOfALimitedSize() {
    int count = HashStore.MAX_FILE_HASHES + 1;
    var even = new Hashes(count);
    var all = new Hashes(2 * count);
    for (long i = 0; i < 2L * count; i++) {
      all.add(i << 40, i);
      if (i % 2 == 0) {
        even.add(i << 40, i);
      }
    }

    store.add(even);

    assertThat(store.files())
        .extracting(HashFile::hashes)
        .containsExactly(count / 2, count / 2 + 1);
    boolean[] found = store.find(all);
    assertThat(IntStream.range(0, found.length).filter(i -> found[i] != (i % 2 == 0))).isEmpty();
  }

  @Test
  void theMemoryOfATaskHasALimitWhateverThePartitionHolds() {
    long share = 96 << 20;

    KeyMemory memory = KeyMemory.of(share, 4_000_000, 50_000_000);

    assertThat(memory.bytes()).isLessThan(share);
    assertThat(KeyMemory.of(share, 1L << 40, 1L << 40)).isEqualTo(memory);
  }

  /** Looks up new hashes together with some stored ones, and adds those that were not found. */
  private void lookUpAndAdd(int size, Supplier<UUID> newHash) {
    Stream<UUID> old =
        Stream.generate(() -> stored.get(random.nextInt(stored.size())))
            .limit(Math.min(stored.size(), size / 4 + 1));
    List<UUID> sought =
        Stream.concat(Stream.generate(newHash).limit(size), old).distinct().sorted().toList();

    boolean[] found = store.find(hashesOf(sought));

    assertThat(
            IntStream.range(0, found.length)
                .filter(i -> found[i] != expected.contains(sought.get(i))))
        .isEmpty();
    List<UUID> added = sought.stream().filter(hash -> !expected.contains(hash)).toList();
    store.add(hashesOf(added));
    expected.addAll(added);
    stored.addAll(added);
  }

  private static Hashes hashesOf(List<UUID> sorted) {
    var hashes = new Hashes(0);
    sorted.forEach(it -> hashes.add(it.getMostSignificantBits(), it.getLeastSignificantBits()));
    return hashes;
  }
}
