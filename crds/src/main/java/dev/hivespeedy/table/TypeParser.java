package dev.hivespeedy.table;

import dev.hivespeedy.api.internal.TypeSyntax;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Reads one {@link DataType} from its name. */
final class TypeParser {
  private final String text;
  private int at;

  TypeParser(String text) {
    this.text = text;
  }

  DataType parse() {
    DataType type = type();
    if (!word().isEmpty() || at < text.length()) {
      throw notAType();
    }
    return type;
  }

  private DataType type() {
    String name = word().toLowerCase(Locale.ROOT);
    return switch (name) {
      case "decimal" -> decimal();
      case "char" -> new DataType.CharType(length());
      case "varchar" -> new DataType.VarcharType(length());
      case "array" -> closed(new DataType.ArrayType(after('<')));
      case "map" -> closed(new DataType.MapType(after('<'), after(',')));
      case "struct" -> struct();
      case "integer" -> DataType.Primitive.INT;
      default ->
          Stream.of(DataType.Primitive.values())
              .filter(type -> type != DataType.Primitive.VOID && type.toString().equals(name))
              .findAny()
              .orElseThrow(this::notAType);
    };
  }

  private DataType decimal() {
    if (!accept('(')) {
      return new DataType.DecimalType(10, 0);
    }
    var type = new DataType.DecimalType(number(), accept(',') ? number() : 0);
    expect(')');
    return type;
  }

  private int length() {
    expect('(');
    int length = number();
    expect(')');
    return length;
  }

  private DataType struct() {
    expect('<');
    List<DataType.Field> fields = new ArrayList<>();
    do {
      fields.add(new DataType.Field(word(), after(':')));
    } while (accept(','));
    return closed(new DataType.StructType(List.copyOf(fields)));
  }

  private DataType after(char punctuation) {
    expect(punctuation);
    return type();
  }

  private DataType closed(DataType type) {
    expect('>');
    return type;
  }

  private int number() {
    String digits = word();
    if (!digits.matches("\\d{1,9}")) {
      throw notAType();
    }
    return Integer.parseInt(digits);
  }

  /** Takes the text up to the next punctuation mark. */
  private String word() {
    int start = at;
    while (at < text.length() && "<>(),:".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    return text.substring(start, at).strip();
  }

  private boolean accept(char punctuation) {
    while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
      at++;
    }
    boolean found = at < text.length() && text.charAt(at) == punctuation;
    at += found ? 1 : 0;
    return found;
  }

  private void expect(char punctuation) {
    if (!accept(punctuation)) {
      throw notAType();
    }
  }

  private IllegalArgumentException notAType() {
    return new IllegalArgumentException(
        MessageText.quote(text) + " is not a Hive type; " + TypeSyntax.REMEDY);
  }
}
