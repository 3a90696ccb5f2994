package dev.hivespeedy.format.parquet;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Iterator;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.MultiValuedColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;

/**
 * Takes one field's values apart into Parquet's columns, with the levels that tell how they nest.
 * Parquet's own record writer can go only row by row.
 */
abstract class Shredder {
  /** The definition level of a value that is there. */
  final int defined;

  Shredder(int defined) {
    this.defined = defined;
  }

  /**
   * Makes the shredder of a field whose parent has these levels. It takes the writers of the
   * field's columns from {@code leaves}, in order.
   */
  static Shredder of(Type field, int definition, int repetition, Iterator<ColumnWriter> leaves) {
    int defined = field.isRepetition(Type.Repetition.REQUIRED) ? definition : definition + 1;
    if (field.isPrimitive()) {
      return new Leaf(defined, field.asPrimitiveType(), leaves.next());
    }
    GroupType group = field.asGroupType();
    if (group.getLogicalTypeAnnotation() == null) {
      return new Struct(defined, all(group, defined, repetition, leaves));
    }
    return new Repeated(
        defined,
        repetition + 1,
        all(group.getType(0).asGroupType(), defined + 1, repetition + 1, leaves));
  }

  private static Shredder[] all(
      GroupType group, int definition, int repetition, Iterator<ColumnWriter> leaves) {
    return group.getFields().stream()
        .map(field -> of(field, definition, repetition, leaves))
        .toArray(Shredder[]::new);
  }

  final void write(ColumnVector vector, int slot, int repetition) {
    if (vector.isNull[slot]) {
      writeAbsent(repetition, defined - 1);
    } else {
      writePresent(vector, slot, repetition);
    }
  }

  abstract void writePresent(ColumnVector vector, int slot, int repetition);

  /** Tells each column below that the value ends at this level of definition. */
  abstract void writeAbsent(int repetition, int definition);

  private abstract static class Group extends Shredder {
    final Shredder[] children;

    Group(int defined, Shredder[] children) {
      super(defined);
      this.children = children;
    }

    @Override
    final void writeAbsent(int repetition, int definition) {
      for (Shredder child : children) {
        child.writeAbsent(repetition, definition);
      }
    }
  }

  private static final class Struct extends Group {
    Struct(int defined, Shredder[] fields) {
      super(defined, fields);
    }

    @Override
    void writePresent(ColumnVector vector, int slot, int repetition) {
      ColumnVector[] fields = ((StructColumnVector) vector).fields;
      for (int i = 0; i < children.length; i++) {
        children[i].write(fields[i], slot, repetition);
      }
    }
  }

  /** An array or a map. */
  private static final class Repeated extends Group {
    private final int level;

    Repeated(int defined, int level, Shredder[] entry) {
      super(defined, entry);
      this.level = level;
    }

    @Override
    void writePresent(ColumnVector vector, int slot, int repetition) {
      var many = (MultiValuedColumnVector) vector;
      int first = (int) many.offsets[slot];
      int length = (int) many.lengths[slot];
      if (length == 0) {
        writeAbsent(repetition, defined);
      }
      for (int i = 0; i < length; i++) {
        int repeats = i == 0 ? repetition : level;
        if (many instanceof MapColumnVector map) {
          children[0].write(map.keys, first + i, repeats);
          children[1].write(map.values, first + i, repeats);
        } else {
          children[0].write(((ListColumnVector) many).child, first + i, repeats);
        }
      }
    }
  }

  private static final class Leaf extends Shredder {
    private final PrimitiveTypeName type;
    private final int length;
    private final ColumnWriter column;
    private final Int96 int96 = new Int96();

    Leaf(int defined, PrimitiveType type, ColumnWriter column) {
      super(defined);
      this.type = type.getPrimitiveTypeName();
      this.length = type.getTypeLength();
      this.column = column;
    }

    @Override
    void writePresent(ColumnVector vector, int slot, int repetition) {
      switch (type) {
        case BOOLEAN -> column.write(asLong(vector, slot) != 0, repetition, defined);
        case INT32 -> column.write((int) asLong(vector, slot), repetition, defined);
        case INT64 -> column.write(asLong(vector, slot), repetition, defined);
        case INT96 -> column.write(instant(vector, slot), repetition, defined);
        case FLOAT ->
            column.write((float) ((DoubleColumnVector) vector).vector[slot], repetition, defined);
        case DOUBLE ->
            column.write(((DoubleColumnVector) vector).vector[slot], repetition, defined);
        case FIXED_LEN_BYTE_ARRAY -> column.write(decimal(vector, slot), repetition, defined);
        default -> {
          var bytes = (BytesColumnVector) vector;
          column.write(
              Binary.fromReusedByteArray(bytes.vector[slot], bytes.start[slot], bytes.length[slot]),
              repetition,
              defined);
        }
      }
    }

    @Override
    void writeAbsent(int repetition, int definition) {
      column.writeNull(repetition, definition);
    }

    /** For a timestamp, this returns the microseconds since 1970. */
    private static long asLong(ColumnVector vector, int slot) {
      return vector instanceof TimestampColumnVector times
          ? times.time[slot] * 1000 + times.nanos[slot] / 1000 % 1000
          : ((LongColumnVector) vector).vector[slot];
    }

    private Binary instant(ColumnVector vector, int slot) {
      var times = (TimestampColumnVector) vector;
      return int96.encode(Math.floorDiv(times.time[slot], 1000), times.nanos[slot]);
    }

    /** Returns the unscaled value in two's complement, with the highest byte first. */
    private Binary decimal(ColumnVector vector, int slot) {
      byte[] digits =
          vector instanceof DecimalColumnVector large
              ? large.vector[slot].getHiveDecimal().bigIntegerBytesScaled(large.scale)
              : BigInteger.valueOf(asLong(vector, slot)).toByteArray();
      byte[] fixed = new byte[length];
      Arrays.fill(fixed, (byte) (digits[0] >> 7));
      System.arraycopy(digits, 0, fixed, length - digits.length, digits.length);
      return Binary.fromConstantByteArray(fixed);
    }
  }
}
