package dev.hivespeedy.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.model.RowCounts;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.ledger.model.SuccessContent;
import dev.hivespeedy.ledger.model.Totals;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SuccessContentTest {
  @Test
  void theCountsAreFlatFields() {
    SuccessContent content = content(new RowCounts(100, 50, 120, 3, 20, 7));
    byte[] stored = StoredJson.bytes(content);

    assertThat(new String(stored, UTF_8))
        .isEqualTo(
            """
            {"formatVersion":1,"period":"2021-05-29","revision":1,"committedAt":"2021-05-30T00:15:04Z",\
            "rawFiles":2,"records":100,"expanded":50,"rows":120,"rejected":3,"filtered":20,"duplicates":7,\
            "partitions":4,"files":5,"commit":1}""");
    assertThat(SuccessContent.parse(stored)).contains(content);
  }

  @Test
  void theCountsThatTheFirstReleaseLackedAreZero() {
    String stored =
        """
        {"formatVersion":1,"period":"2021-05-29","revision":1,"committedAt":"2021-05-30T00:15:04Z",
        "rawFiles":2,"records":100,"rows":97,"rejected":3,"partitions":4,"files":5,"commit":1}""";

    assertThat(SuccessContent.parse(stored.getBytes(UTF_8)))
        .contains(content(new RowCounts(100, 0, 97, 3, 0, 0)));
  }

  private static SuccessContent content(RowCounts counts) {
    return new SuccessContent(
        1, "2021-05-29", 1, Instant.parse("2021-05-30T00:15:04Z"), new Totals(2, counts, 4, 5), 1);
  }
}
