package dev.hivespeedy.format.rcfile;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.value.UnfitValueException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Base64;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Cells as ColumnarSerDe reads them with its default properties: text, with control characters
 * between nested items, and no escape character. What would read back differently is refused.
 */
final class TextCells extends Cells {
  private static final String NULL = "\\N";
  private static final int FIRST_SEPARATOR = 2;
  private static final int SEPARATORS = 7;

  private final Slice content = new Slice();

  static void checkNesting(TypeInfo type) {
    if (separatorsFor(type) > SEPARATORS) {
      throw new IllegalArgumentException(
          "type is nested deeper than the %d levels of serde Columnar, where a map takes two"
              .formatted(SEPARATORS));
    }
  }

  private static int separatorsFor(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return 1 + separatorsFor(list.getListElementTypeInfo());
    }
    if (type instanceof MapTypeInfo map) {
      return 2 + separatorsFor(map.getMapValueTypeInfo());
    }
    if (type instanceof StructTypeInfo struct) {
      return 1
          + struct.getAllStructFieldTypeInfos().stream()
              .mapToInt(TextCells::separatorsFor)
              .reduce(0, Math::max);
    }
    return 0;
  }

  @Override
  public void writeNull() throws UnfitValueException {
    writeAscii(NULL);
  }

  @Override
  public void writeBoolean(boolean value) throws UnfitValueException {
    writeAscii(Boolean.toString(value));
  }

  @Override
  public void writeInteger(long value, int width) throws UnfitValueException {
    writeDecimal(value, 0);
  }

  @Override
  public void writeFloat(float value) throws UnfitValueException {
    writeAscii(NumberOutput.toString(value, true));
  }

  @Override
  public void writeDouble(double value) throws UnfitValueException {
    writeAscii(NumberOutput.toString(value, true));
  }

  @Override
  public void writeDecimal(long unscaled, int scale) throws UnfitValueException {
    separate();
    Digits.putDecimal(unscaled, scale, data);
  }

  @Override
  public void writeDecimal(BigDecimal value) throws UnfitValueException {
    writeAscii(value.toPlainString());
  }

  @Override
  public void writeString(Slice utf8) throws UnfitValueException {
    if (utf8.is(NULL)) {
      throw readsAsNull();
    }
    if (nest != null && holdsSeparatorBelow(freeSeparator(), utf8)) {
      throw new UnfitValueException("holds a control character that Columnar reads as a delimiter");
    }
    separate();
    data.put(utf8);
  }

  private static boolean holdsSeparatorBelow(int limit, Slice text) {
    for (int i = text.from(); i < text.to(); i++) {
      if (text.array()[i] < limit && text.array()[i] >= FIRST_SEPARATOR) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void writeVarchar(Slice utf8) throws UnfitValueException {
    writeString(utf8);
  }

  @Override
  public void writeBinary(Slice bytes) throws UnfitValueException {
    separate();
    data.put(
        Base64.getEncoder().encode(Arrays.copyOfRange(bytes.array(), bytes.from(), bytes.to())));
  }

  @Override
  public void writeTimestamp(long seconds, int nanos) throws UnfitValueException {
    separate();
    Digits.putTimestamp(seconds, nanos, data);
  }

  @Override
  public void writeDate(int days) throws UnfitValueException {
    separate();
    Digits.putDate(days, data);
  }

  @Override
  public void begin(Container container, int items) throws UnfitValueException {
    separate();
    int separator = freeSeparator();
    push(container).separator = separator;
  }

  /** A container with one item is spelled just as that item is. */
  @Override
  public void end() throws UnfitValueException {
    Nest closed = pop();
    content.set(data.array(), closed.start, data.size());
    if (content.is(NULL)) {
      throw readsAsNull();
    }
    if (content.isEmpty() && closed.container == Container.ARRAY && closed.items > 0) {
      throw new UnfitValueException("an array of one empty value, which Columnar reads as empty");
    }
  }

  private static UnfitValueException readsAsNull() {
    return new UnfitValueException("a value that Columnar reads as NULL");
  }

  private void writeAscii(String text) throws UnfitValueException {
    separate();
    for (int i = 0; i < text.length(); i++) {
      data.put(text.charAt(i));
    }
  }

  /** Writes what comes before the next item. */
  private void separate() throws UnfitValueException {
    Nest in = nest;
    int index = in == null ? 0 : nextItem(in);
    if (in != null && index > 0) {
      data.put(in.container == Container.MAP ? in.separator + index % 2 : in.separator);
    }
  }

  /** The first separator that no open container uses. */
  private int freeSeparator() {
    return nest == null
        ? FIRST_SEPARATOR
        : nest.separator + (nest.container == Container.MAP ? 2 : 1);
  }
}
