package dev.hivespeedy.table;

import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.kubernetes.api.model.Quantity;
import java.math.BigInteger;

/** Sizes as Kubernetes spells them: 512Ki, 256Mi, 1.5Gi, 500M. */
public final class ByteSizes {

  private ByteSizes() {}

  /** Throws {@link IllegalArgumentException}, with the remedy, for any other text. */
  public static long parse(String text) {
    if (!text.matches(Syntax.SIZE)) {
      throw new IllegalArgumentException(
          MessageText.quote(text)
              + " is not a size; write a number and Ki, Mi, Gi, k, M or G, as in 256Mi");
    }
    BigInteger bytes = Quantity.getAmountInBytes(new Quantity(text)).toBigInteger();
    if (bytes.bitLength() >= Long.SIZE) {
      throw new IllegalArgumentException(
          MessageText.quote(text) + " is too large; write a smaller size");
    }
    return bytes.longValue();
  }
}
