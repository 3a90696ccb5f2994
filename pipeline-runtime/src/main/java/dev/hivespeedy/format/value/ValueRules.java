package dev.hivespeedy.format.value;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.hive.serde2.typeinfo.BaseCharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.ListTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.MapTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.StructTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** Makes the rules for one column's type, and refuses a type that has none. */
final class ValueRules {
  private final TimeFormat format;
  private final ZoneId zone;
  private final Iterator<String> fieldNames;
  private boolean usedFormat;

  /**
   * Takes the names of all struct fields in the type, as {@link TypeNames#fieldNames} gives them.
   */
  ValueRules(TimeFormat format, ZoneId zone, List<String> fieldNames) {
    this.fieldNames = fieldNames.iterator();
    this.format = format;
    this.zone = zone;
  }

  /** Whether any rule so far was for a timestamp or a date. */
  boolean usedFormat() {
    return usedFormat;
  }

  ValueRule of(TypeInfo type) {
    if (type instanceof PrimitiveTypeInfo primitive) {
      return scalar(primitive);
    }
    if (type instanceof ListTypeInfo list) {
      return new ArrayRule(of(list.getListElementTypeInfo()));
    }
    if (type instanceof MapTypeInfo map) {
      if (!(map.getMapKeyTypeInfo() instanceof PrimitiveTypeInfo key)) {
        throw new IllegalArgumentException("a map's keys must be of a primitive type");
      }
      return new MapRule(scalar(key), of(map.getMapValueTypeInfo()));
    }
    if (type instanceof StructTypeInfo struct) {
      List<String> names = struct.getAllStructFieldNames();
      if (names.isEmpty() || Set.copyOf(names).size() < names.size()) {
        throw new IllegalArgumentException("a struct needs fields, each with a name of its own");
      }
      List<String> keys = new ArrayList<>();
      List<ValueRule> rules = new ArrayList<>();
      for (TypeInfo field : struct.getAllStructFieldTypeInfos()) {
        keys.add(fieldNames.next());
        rules.add(of(field));
      }
      return new StructRule(keys, rules);
    }
    throw unsupported(type);
  }

  private ScalarRule scalar(PrimitiveTypeInfo type) {
    return switch (type.getPrimitiveCategory()) {
      case BOOLEAN -> new BooleanRule();
      case BYTE -> new IntegerRule(type.getTypeName(), Byte.BYTES);
      case SHORT -> new IntegerRule(type.getTypeName(), Short.BYTES);
      case INT -> new IntegerRule(type.getTypeName(), Integer.BYTES);
      case LONG -> new IntegerRule(type.getTypeName(), Long.BYTES);
      case FLOAT -> FloatingRule.forFloat();
      case DOUBLE -> FloatingRule.forDouble();
      case DECIMAL -> decimal((DecimalTypeInfo) type);
      case STRING -> new StringRule();
      case VARCHAR -> VarcharRule.forVarchar(((BaseCharTypeInfo) type).getLength());
      case CHAR -> VarcharRule.forChar(((BaseCharTypeInfo) type).getLength());
      case BINARY -> new BinaryRule();
      case TIMESTAMP -> TimeRule.forTimestamp(useFormat(), zone);
      case DATE -> TimeRule.forDate(useFormat(), zone);
      default -> throw unsupported(type);
    };
  }

  private static ScalarRule decimal(DecimalTypeInfo type) {
    return new DecimalRule(type.precision(), type.scale());
  }

  private TimeFormat useFormat() {
    usedFormat = true;
    return format;
  }

  private static IllegalArgumentException unsupported(TypeInfo type) {
    return new IllegalArgumentException(
        type.getTypeName() + " is not supported; a string column takes any JSON value");
  }
}
