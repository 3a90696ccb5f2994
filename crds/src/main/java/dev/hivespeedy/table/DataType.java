package dev.hivespeedy.table;

import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * The type of a column, of a field or of an expression's result. The types of Hive, Iceberg, ORC
 * and Parquet are mappings from it. Its {@code toString} is its name in Hive.
 */
public sealed interface DataType {
  /**
   * Reads a type as Hive's SQL writes it.
   *
   * @throws IllegalArgumentException with the remedy
   */
  static DataType parse(String text) {
    return new TypeParser(text).parse();
  }

  /** A type without parameters. */
  enum Primitive implements DataType {
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    FLOAT,
    DOUBLE,
    STRING,
    BINARY,
    TIMESTAMP,
    DATE,
    /** The type of a bare NULL in an expression. No column has it. */
    VOID;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A number of {@code precision} digits, of which {@code scale} follow the point. */
  record DecimalType(int precision, int scale) implements DataType {
    public static final int MAX_PRECISION = 38;

    @Override
    public String toString() {
      return "decimal(" + precision + "," + scale + ")";
    }
  }

  /** Text that is padded with spaces to {@code length} code points. */
  record CharType(int length) implements DataType {
    @Override
    public String toString() {
      return "char(" + length + ")";
    }
  }

  /** Text of up to {@code length} code points. */
  record VarcharType(int length) implements DataType {
    @Override
    public String toString() {
      return "varchar(" + length + ")";
    }
  }

  /** A list of values of one type. */
  record ArrayType(DataType element) implements DataType {
    @Override
    public String toString() {
      return "array<" + element + ">";
    }
  }

  /** A map, whose keys are no arrays, maps or structs. */
  record MapType(DataType key, DataType value) implements DataType {
    @Override
    public String toString() {
      return "map<" + key + "," + value + ">";
    }
  }

  /** A fixed list of named values. */
  record StructType(List<Field> fields) implements DataType {
    @Override
    public String toString() {
      return fields.stream()
          .map(field -> field.name() + ":" + field.type())
          .collect(Collectors.joining(",", "struct<", ">"));
    }
  }

  /** A struct's field. Its name keeps its letter case, because it also names a JSON key. */
  record Field(String name, DataType type) {}
}
