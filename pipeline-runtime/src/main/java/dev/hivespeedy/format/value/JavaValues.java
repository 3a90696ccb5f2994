package dev.hivespeedy.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import org.apache.hadoop.hive.serde2.typeinfo.CharTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.DecimalTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.PrimitiveTypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/**
 * Converts the values that a file format's library has read to the Java types that {@code
 * TableFormat.read} gives for each Hive type.
 */
public final class JavaValues {
  private JavaValues() {}

  /**
   * Converts one scalar. Files keep a narrow integer in a wider one, and a char without its
   * padding, and this undoes both.
   *
   * @throws IllegalArgumentException if the value is not of this type
   */
  public static Object scalar(Object value, TypeInfo type) {
    if (!(type instanceof PrimitiveTypeInfo primitive)) {
      throw misfit(type);
    }
    return switch (primitive.getPrimitiveCategory()) {
      case BOOLEAN -> as(Boolean.class, value, type);
      case BYTE -> Byte.valueOf(Long.toString(whole(value, type)));
      case SHORT -> Short.valueOf(Long.toString(whole(value, type)));
      case INT -> Integer.valueOf(Long.toString(whole(value, type)));
      case LONG -> whole(value, type);
      case FLOAT -> as(Number.class, value, type).floatValue();
      case DOUBLE -> as(Number.class, value, type).doubleValue();
      case DECIMAL ->
          as(BigDecimal.class, value, type)
              .setScale(((DecimalTypeInfo) type).scale(), RoundingMode.HALF_UP);
      case STRING, VARCHAR -> text(value, type);
      case CHAR -> padded(text(value, type), ((CharTypeInfo) type).getLength());
      case BINARY -> as(ByteBuffer.class, value, type);
      case TIMESTAMP -> as(LocalDateTime.class, value, type);
      case DATE -> as(LocalDate.class, value, type);
      default -> throw misfit(type);
    };
  }

  /**
   * Casts the table's type to the kind of container that the file holds, or fails if they differ.
   */
  public static <T extends TypeInfo> T container(Class<T> kind, TypeInfo type) {
    return as(kind, type, type);
  }

  private static long whole(Object value, TypeInfo type) {
    return value instanceof Integer small ? small : as(Long.class, value, type);
  }

  private static String text(Object value, TypeInfo type) {
    return value instanceof ByteBuffer bytes
        ? UTF_8.decode(bytes).toString()
        : as(String.class, value, type);
  }

  private static String padded(String text, int length) {
    return text + " ".repeat(Math.max(0, length - text.codePointCount(0, text.length())));
  }

  private static <T> T as(Class<T> kind, Object value, TypeInfo type) {
    if (!kind.isInstance(value)) {
      throw misfit(type);
    }
    return kind.cast(value);
  }

  private static IllegalArgumentException misfit(TypeInfo type) {
    return new IllegalArgumentException("the file has another type where the table has " + type);
  }
}
