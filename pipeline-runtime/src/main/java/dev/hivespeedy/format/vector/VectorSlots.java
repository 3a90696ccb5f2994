package dev.hivespeedy.format.vector;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.DecimalType;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.StructType;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.orc.TypeDescription;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DateColumnVector;
import org.apache.orc.storage.ql.exec.vector.Decimal64ColumnVector;
import org.apache.orc.storage.ql.exec.vector.DecimalColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.ListColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.MapColumnVector;
import org.apache.orc.storage.ql.exec.vector.StructColumnVector;
import org.apache.orc.storage.ql.exec.vector.TimestampColumnVector;
import org.jspecify.annotations.Nullable;

/** The vector of one node in a column's type. For example, {@code array<int>} has two nodes. */
final class VectorSlots {
  /** Vectors start small, because with thousands of partitions most chunks have only a few rows. */
  private static final int FIRST_SIZE = 32;

  final ColumnVector vector;

  /** The nodes of an array's elements, of a map's keys and values, or of a struct's fields. */
  final VectorSlots[] children;

  /** True for the type char, whose trailing spaces are not stored. */
  final boolean padded;

  /** For an open container: the slot that it is in, and how many items it has so far. */
  int slot;

  int items;

  /** How many values of the current chunk are not null, and their size before any encoding. */
  long values;

  long valueBytes;

  /** The container that this is an item of. */
  @Nullable VectorSlots parent;

  VectorSlots(DataType type) {
    children = type.children().stream().map(VectorSlots::new).toArray(VectorSlots[]::new);
    for (VectorSlots child : children) {
      child.parent = this;
    }
    padded = type instanceof CharType;
    vector = newVector(type, children);
    vector.init();
  }

  private static ColumnVector newVector(DataType type, VectorSlots[] children) {
    if (type instanceof ArrayType) {
      return new ListColumnVector(FIRST_SIZE, children[0].vector);
    }
    if (type instanceof MapType) {
      return new MapColumnVector(FIRST_SIZE, children[0].vector, children[1].vector);
    }
    if (type instanceof StructType) {
      return new StructColumnVector(
          FIRST_SIZE,
          Arrays.stream(children).map(child -> child.vector).toArray(ColumnVector[]::new));
    }
    if (type instanceof DecimalType decimal) {
      return decimal(decimal);
    }
    // A char or a varchar is stored as a string.
    return switch (type instanceof Primitive primitive ? primitive : Primitive.STRING) {
      case BOOLEAN, TINYINT, SMALLINT, INT, BIGINT -> new LongColumnVector(FIRST_SIZE);
      case DATE -> new DateColumnVector(FIRST_SIZE).setUsingProlepticCalendar(true);
      case FLOAT, DOUBLE -> new DoubleColumnVector(FIRST_SIZE);
      case TIMESTAMP -> timestamp();
      default -> new BytesColumnVector(FIRST_SIZE);
    };
  }

  private static ColumnVector decimal(DecimalType type) {
    return type.precision() <= TypeDescription.MAX_DECIMAL64_PRECISION
        ? new Decimal64ColumnVector(FIRST_SIZE, type.precision(), type.scale())
        : new DecimalColumnVector(FIRST_SIZE, type.precision(), type.scale());
  }

  private static ColumnVector timestamp() {
    var vector = new TimestampColumnVector(FIRST_SIZE);
    vector.setIsUTC(true);
    return vector.setUsingProlepticCalendar(true);
  }

  /** This node and all nodes below it. */
  Stream<VectorSlots> withDescendants() {
    return Stream.concat(
        Stream.of(this), Arrays.stream(children).flatMap(VectorSlots::withDescendants));
  }

  /** Makes the vector at least this long, and keeps what is in it. */
  void reserve(int size) {
    if (size > vector.isNull.length) {
      vector.ensureSize(Math.max(size, 2 * vector.isNull.length), true);
    }
  }
}
