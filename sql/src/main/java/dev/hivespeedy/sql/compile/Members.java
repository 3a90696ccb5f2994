package dev.hivespeedy.sql.compile;

import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.type.Arithmetic;
import dev.hivespeedy.sql.type.Casts;
import dev.hivespeedy.sql.type.Converter;
import dev.hivespeedy.sql.type.MapLookup;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.Field;
import dev.hivespeedy.table.DataType.MapType;
import dev.hivespeedy.table.DataType.StructType;
import dev.hivespeedy.table.MessageText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes values out of arrays, maps and structs. An item or a key that is absent gives NULL. */
record Members(Casts casts) {
  Term index(Operand target, Operand index) {
    if (target.type() instanceof ArrayType array) {
      if (!Types.isInteger(index.type()) && index.type() != VOID) {
        throw index.mistake(
            "an array's index is an integer, but this is " + index.type() + "; CAST it to int");
      }
      return Arithmetic.combine(array.element(), target.term(), index.term(), Members::item);
    }
    if (target.type() instanceof MapType map) {
      Term value = MapLookup.of(target.term(), index.term(), casts);
      if (value == null) {
        throw index.mistake(MapLookup.mistake(map, index.type()));
      }
      return value;
    }
    String remedy =
        target.type() instanceof StructType
            ? "write a dot and the field's name"
            : "use substr, split or get_json_object for a part of a text";
    throw target.mistake(
        "[] takes an array or a map, but this is " + target.type() + "; " + remedy);
  }

  /** Gives a struct's field, or the array of that field for an array of structs. */
  Term field(Operand target, Name name) {
    DataType owner = target.type() instanceof ArrayType array ? array.element() : target.type();
    String shown = MessageText.oneLine(name.name());
    if (!(owner instanceof StructType struct)) {
      String remedy =
          target.type() instanceof MapType
              ? "write ['" + shown + "']"
              : "give it the type of a struct, or use get_json_object";
      throw new SqlException(
          name.span().start(), target.type() + " has no field " + shown + "; " + remedy);
    }
    List<String> names = struct.fields().stream().map(Field::name).toList();
    int index = Types.indexOfField(struct, name.name());
    if (index < 0) {
      throw new SqlException(
          name.span().start(),
          "the struct has no field %s; %s"
              .formatted(
                  shown,
                  Advice.nearest(name.name(), names)
                      .orElse("it has " + MessageText.oneLine(String.join(", ", names)))));
    }
    DataType type = struct.fields().get(index).type();
    Converter field = (value, budget) -> ((List<?>) value).get(index);
    return target.type() instanceof ArrayType
        ? target.term().map(new ArrayType(type), Casts.eachItem(position -> field))
        : target.term().map(type, field);
  }

  private static @Nullable Object item(Object array, Object index) {
    List<?> items = (List<?>) array;
    long position = (Long) index;
    return position < 0 || position >= items.size() ? null : items.get((int) position);
  }
}
