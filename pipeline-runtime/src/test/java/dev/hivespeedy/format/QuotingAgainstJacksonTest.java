package dev.hivespeedy.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.json.JsonText;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The shortcut for computed texts gives what Jackson gives, or leaves the text to Jackson. */
class QuotingAgainstJacksonTest {
  private static final List<String> PLAIN =
      List.of("a", " ", "!", "#", ">", "@", "]", "\u007f", "é", "¢", "¿", "東", "🙂");
  private static final List<String> OTHERS =
      List.of("\"", "\\", "\n", "\0", "\u001f", "?", "\ud83d", "\ude42");

  @Test
  void aPlainTextIsQuotedAndAnyOtherIsLeftAlone() {
    var random = new Random(1);
    for (int round = 0; round < 5_000; round++) {
      String other = random.nextBoolean() ? "" : OTHERS.get(random.nextInt(OTHERS.size()));
      String text = plain(random) + other + plain(random);
      var out = new Bytes();
      out.put(',');

      assertThat(JsonText.quoteIfPlain(text, out)).as(text).isEqualTo(other.isEmpty());
      assertThat(new String(out.toArray(), UTF_8))
          .isEqualTo(other.isEmpty() ? "," + byJackson(text) : ",");
    }
  }

  private static String plain(Random random) {
    return random
        .ints(random.nextInt(12), 0, PLAIN.size())
        .mapToObj(PLAIN::get)
        .collect(Collectors.joining());
  }

  private static String byJackson(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsUTF8(text), UTF_8) + '"';
  }
}
