package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import java.math.BigDecimal;

/** Keeps nothing, for a caller that only wants to know whether a rule refuses a value. */
enum DiscardingWriter implements ValueWriter {
  INSTANCE;

  @Override
  public void writeNull() {}

  @Override
  public void writeBoolean(boolean value) {}

  @Override
  public void writeInteger(long value, int width) {}

  @Override
  public void writeFloat(float value) {}

  @Override
  public void writeDouble(double value) {}

  @Override
  public void writeDecimal(long unscaled, int scale) {}

  @Override
  public void writeDecimal(BigDecimal value) {}

  @Override
  public void writeString(Slice utf8) {}

  @Override
  public void writeBinary(Slice bytes) {}

  @Override
  public void writeTimestamp(WallClock time) {}

  @Override
  public void writeDate(int days) {}

  @Override
  public void begin(Container container, int items) {}

  @Override
  public void end() {}

  @Override
  public int cellBytes() {
    return 0;
  }
}
