package dev.hivespeedy.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.convert.PartPlan.Range;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.store.Checksum;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** How chunks are divided into files, and files into parts. */
class FilesAndPartsTest {
  private static final int TARGET = 1000;
  private static final int MIN_PART = 100;

  @Test
  void filesAreFewWheneverTheyAreMadeAndWhicheverExpire() {
    for (int seed = 0; seed < 500; seed++) {
      var random = new Random(seed);
      List<Chunk> chunks = chunks(random, seed % 2 == 0 ? TARGET / 4 : 2 * TARGET);
      Set<Chunk> joined = new HashSet<>();
      List<List<Chunk>> files = new ArrayList<>();
      for (int known = 0; known <= chunks.size(); known++) {
        if (!files.isEmpty() && random.nextInt(5) == 0) {
          files.remove(random.nextInt(files.size())).forEach(joined::remove);
        }
        boolean all = known == chunks.size();
        files.addAll(TaskPlan.files(chunks.subList(0, known), joined::contains, TARGET, all));
        files.forEach(joined::addAll);
      }

      assertThat(files.stream().flatMap(List::stream))
          .as("seed %d", seed)
          .containsExactlyInAnyOrderElementsOf(chunks);
      assertThat((double) files.size())
          .as("seed %d", seed)
          .isLessThanOrEqualTo(1 + bytes(chunks) / (0.75 * TARGET));
      if (seed % 2 == 0) {
        assertThat(files).as("seed %d", seed).allMatch(file -> bytes(file) <= TARGET);
      }
    }
  }

  @Test
  void partsHoldEveryByteInOrderAndObeyS3() {
    for (int seed = 0; seed < 2000; seed++) {
      List<Chunk> chunks = chunks(new Random(seed), 1 + seed % (4 * MIN_PART));
      int footer = seed % 3;
      List<PartPlan> parts = PartPlan.of(7, chunks, footer, MIN_PART);

      assertThat(footer == 0 || parts.get(parts.size() - 1) instanceof PartPlan.Relayed).isTrue();

      assertThat(parts.get(0)).isInstanceOf(PartPlan.Relayed.class);
      int chunk = 0;
      long offset = 0;
      for (int i = 0; i < parts.size(); i++) {
        long size = i == 0 ? 7 : 0;
        for (Range range : ranges(parts.get(i))) {
          assertThat(range)
              .as("seed %d", seed)
              .isEqualTo(new Range(chunks.get(chunk), offset, range.length()));
          assertThat(range.length()).isPositive();
          size += range.length();
          offset = (offset + range.length()) % range.chunk().bytes();
          chunk += offset == 0 ? 1 : 0;
        }
        assertThat(size >= MIN_PART || i == parts.size() - 1).as("seed %d", seed).isTrue();
        if (parts.get(i) instanceof PartPlan.Copied copied) {
          assertThat(copied.range().chunk().bytes()).isGreaterThan(MIN_PART);
        } else {
          assertThat(size).isLessThanOrEqualTo(2 * MIN_PART);
        }
      }
      assertThat(chunk).isEqualTo(chunks.size());
    }
  }

  @Test
  void ofLargeChunksOnlyTheFirstPartPassesThroughTheWorker() {
    List<Chunk> chunks = IntStream.range(0, 3).mapToObj(i -> chunk(i, 500)).toList();

    assertThat(PartPlan.of(7, chunks, 0, MIN_PART))
        .containsExactly(
            new PartPlan.Relayed(List.of(new Range(chunks.get(0), 0, 93))),
            new PartPlan.Copied(new Range(chunks.get(0), 93, 407)),
            new PartPlan.Copied(new Range(chunks.get(1), 0, 500)),
            new PartPlan.Copied(new Range(chunks.get(2), 0, 500)));
  }

  private static List<Range> ranges(PartPlan part) {
    return part instanceof PartPlan.Relayed relayed
        ? relayed.ranges()
        : List.of(((PartPlan.Copied) part).range());
  }

  private static List<Chunk> chunks(Random random, int largest) {
    return IntStream.range(0, 1 + random.nextInt(40))
        .mapToObj(i -> chunk(i, 1 + random.nextInt(largest)))
        .toList();
  }

  private static Chunk chunk(int number, long bytes) {
    return new Chunk("c" + number, bytes, 1, Checksum.EMPTY, null, null);
  }

  private static long bytes(List<Chunk> chunks) {
    return chunks.stream().mapToLong(Chunk::bytes).sum();
  }
}
