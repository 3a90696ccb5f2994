package dev.hivespeedy.table;

import dev.hivespeedy.api.Syntax;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigInteger;
import java.util.List;

/** Sizes as Kubernetes spells them: 512Ki, 256Mi, 1.5Gi, 500M. */
public final class ByteSizes {
  private static final List<String> SUFFIXES = List.of("", "Ki", "Mi", "Gi", "Ti");

  private ByteSizes() {}

  /** Throws {@link IllegalArgumentException}, with the remedy, for any other text. */
  public static long parse(String text) {
    if (!text.matches(Syntax.SIZE)) {
      throw new IllegalArgumentException(
          Text.quote(text)
              + " is not a size; write a number and Ki, Mi, Gi, k, M or G, as in 256Mi");
    }
    BigInteger bytes = Quantity.getAmountInBytes(new Quantity(text)).toBigInteger();
    if (bytes.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException(Text.quote(text) + " is too large; write a smaller size");
    }
    return bytes.longValue();
  }

  /** The exact size, in the largest binary unit that divides it. */
  public static String format(long bytes) {
    long count = bytes;
    int unit = 0;
    while (count != 0 && count % 1024 == 0 && unit < SUFFIXES.size() - 1) {
      count /= 1024;
      unit++;
    }
    return count + SUFFIXES.get(unit);
  }
}
