package dev.hivespeedy.pipeline.rejects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.pipeline.rejects.SortedRejects.Entry;
import dev.hivespeedy.pipeline.staged.Reject;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SortedRejectsTest {
  @ParameterizedTest
  @ValueSource(ints = {7, 25, 100})
  void sortsByFileAndNumberHoweverFewFitInMemory(int inMemory) throws IOException {
    List<Entry> inOrder =
        IntStream.range(0, 100)
            .mapToObj(
                i ->
                    new Entry(
                        "file" + i % 3, Reject.of("raw" + i / 20, 1 + i % 20, Rejection.of("why"))))
            .toList();
    List<Entry> shuffled = new ArrayList<>(inOrder);
    Collections.shuffle(shuffled, new Random(1));
    List<Entry> found = new ArrayList<>();

    try (var sorted = new SortedRejects(inMemory)) {
      for (Entry entry : shuffled) {
        sorted.add(entry);
      }
      sorted.forEach(found::add);
    }

    assertThat(found).isEqualTo(inOrder);
  }
}
