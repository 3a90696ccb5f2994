package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.table.DataType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Reads a dynamic column by its type's rule, and spells it as Hive's INSERT does. One thread. */
public final class PartitionValue implements ScalarWriter {
  private final ScalarRule rule;
  private final int maxBytes;
  private String spelling = "";

  /**
   * Text is cut off one byte after {@code maxBytes}, which is enough for the caller to see that it
   * is too long.
   */
  public PartitionValue(DataType type, int maxBytes) {
    rule = new ValueRules(new TimeFormat.Iso(), ZoneOffset.UTC).scalar(type);
    this.maxBytes = maxBytes;
  }

  /** Gives the value as Hive spells it, or an empty string for the default partition. */
  public String spell(JsonValue value) throws UnfitValueException {
    if (value.isNull()) {
      return "";
    }
    Slice text = ScalarRule.textOf(value);
    if (text.isEmpty()) {
      return "";
    }
    if (rule instanceof TimeRule date && !date.setClock(text)) {
      throw new UnfitValueException(
          "not a date such as 2021-05-29; a partition column takes no format");
    }
    rule.write(text, value.isString(), this);
    return spelling;
  }

  @Override
  public void writeNull() {
    spelling = "";
  }

  @Override
  public void writeBoolean(boolean value) {
    spelling = Boolean.toString(value);
  }

  @Override
  public void writeInteger(long value, int width) {
    spelling = Long.toString(value);
  }

  @Override
  public void writeString(Slice utf8) {
    int end = Math.min(utf8.to(), utf8.from() + maxBytes + 1);
    spelling = new Slice().set(utf8.array(), utf8.from(), end).toString();
  }

  @Override
  public void writeDate(int days) {
    spelling = LocalDate.ofEpochDay(days).toString();
  }

  @Override
  public void writeFloat(float value) {
    throw noKeyType();
  }

  @Override
  public void writeDouble(double value) {
    throw noKeyType();
  }

  @Override
  public void writeDecimal(long unscaled, int scale) {
    throw noKeyType();
  }

  @Override
  public void writeDecimal(BigDecimal value) {
    throw noKeyType();
  }

  @Override
  public void writeBinary(Slice bytes) {
    throw noKeyType();
  }

  @Override
  public void writeTimestamp(WallClock time) {
    throw noKeyType();
  }

  private static IllegalStateException noKeyType() {
    return new IllegalStateException("No partition column has this type");
  }
}
