package dev.hivespeedy.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QuantitiesTest {
  @ParameterizedTest
  @CsvSource({
    "0s, PT0S, 0s",
    "90s, PT90S, 1m30s",
    "1h30m, PT90M, 1h30m",
    "7d, P7D, 7d",
    "1m5ms, PT60.005S, 1m5ms"
  })
  void durations(String text, Duration duration, String formatted) {
    assertThat(Durations.parse(text)).isEqualTo(duration);
    assertThat(Durations.format(duration)).isEqualTo(formatted);
  }

  @ParameterizedTest
  @CsvSource({"256Mi, 268435456", "1.5Gi, 1610612736", "5M, 5000000", "1024, 1024", "0, 0"})
  void sizes(String text, long bytes) {
    assertThat(ByteSizes.parse(text)).isEqualTo(bytes);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-1s", "1 h", "PT1M", "1w", "1mi", "1GB", "1s\n", "9999999999999999999s"})
  void neither(String text) {
    assertThatIllegalArgumentException().isThrownBy(() -> Durations.parse(text));
    assertThatIllegalArgumentException().isThrownBy(() -> ByteSizes.parse(text));
  }
}
