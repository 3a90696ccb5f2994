package dev.hivespeedy.format.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class Utf8Test {
  @Test
  void encodesEveryCodePointAsTheJdkDoes() {
    int[] all =
        IntStream.rangeClosed(0, Character.MAX_CODE_POINT)
            .filter(c -> Character.getType(c) != Character.SURROGATE)
            .toArray();
    Bytes encoded = new Bytes();
    Arrays.stream(all).forEach(c -> Utf8.encode(c, encoded));
    Slice text = new Slice().set(encoded);
    assertThat(Arrays.mismatch(encoded.toArray(), new String(all, 0, all.length).getBytes(UTF_8)))
        .isEqualTo(-1);
    assertThat(Utf8.isValid(text)).isTrue();
    assertThat(Utf8.codePoints(text)).isEqualTo(all.length);
  }

  @Test
  void judgesBytesAsTheJdkDoes() {
    byte[] edges = HexFormat.of().parseHex("00417f808f909fa0bfc0c1c2dfe0e1edeef0f1f4f5ff");
    Random random = new Random(1);
    for (int round = 0; round < 200_000; round++) {
      byte[] bytes = new byte[6];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = edges[random.nextInt(edges.length)];
      }
      int length = 1 + random.nextInt(5);
      byte[] decodedAgain = new String(bytes, 0, length, UTF_8).getBytes(UTF_8);
      assertThat(Utf8.isValid(new Slice().set(bytes, 0, length)))
          .as(() -> HexFormat.of().formatHex(bytes, 0, length))
          .isEqualTo(Arrays.equals(decodedAgain, Arrays.copyOf(bytes, length)));
    }
  }
}
