package dev.hivespeedy.format.vector;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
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

  VectorSlots(TypeInfo type) {
    children = childTypes(type).stream().map(VectorSlots::new).toArray(VectorSlots[]::new);
    for (VectorSlots child : children) {
      child.parent = this;
    }
    padded = type instanceof CharTypeInfo;
    vector =
        switch (type.getCategory()) {
          case LIST -> new ListColumnVector(FIRST_SIZE, children[0].vector);
          case MAP -> new MapColumnVector(FIRST_SIZE, children[0].vector, children[1].vector);
          case STRUCT ->
              new StructColumnVector(
                  FIRST_SIZE,
                  Arrays.stream(children).map(child -> child.vector).toArray(ColumnVector[]::new));
          default -> scalar((PrimitiveTypeInfo) type);
        };
    vector.init();
  }

  static List<TypeInfo> childTypes(TypeInfo type) {
    if (type instanceof ListTypeInfo list) {
      return List.of(list.getListElementTypeInfo());
    }
    if (type instanceof MapTypeInfo map) {
      return List.of(map.getMapKeyTypeInfo(), map.getMapValueTypeInfo());
    }
    return type instanceof StructTypeInfo struct ? struct.getAllStructFieldTypeInfos() : List.of();
  }

  private static ColumnVector scalar(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case BOOLEAN, BYTE, SHORT, INT, LONG -> new LongColumnVector(FIRST_SIZE);
      case DATE -> new DateColumnVector(FIRST_SIZE).setUsingProlepticCalendar(true);
      case FLOAT, DOUBLE -> new DoubleColumnVector(FIRST_SIZE);
      case DECIMAL -> decimal((DecimalTypeInfo) type);
      case TIMESTAMP -> timestamp();
      default -> new BytesColumnVector(FIRST_SIZE);
    };
  }

  private static ColumnVector decimal(DecimalTypeInfo type) {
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
