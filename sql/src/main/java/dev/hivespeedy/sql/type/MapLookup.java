package dev.hivespeedy.sql.type;

import static dev.hivespeedy.table.DataType.Primitive.STRING;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.MapType;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds a map's value by its key, for {@code map[key]} and for element_at. */
public final class MapLookup {
  private MapLookup() {}

  /** Gives null if the key's type does not suit the map. */
  public static @Nullable Term of(Term map, Term key, Casts casts) {
    MapType type = (MapType) map.type();
    Term converted = asKey(key, type.key(), casts);
    return converted == null
        ? null
        : Arithmetic.combine(
            type.value(), map, converted, (entries, value) -> ((Map<?, ?>) entries).get(value));
  }

  /** Says why there is no term. */
  public static String mistake(MapType map, DataType key) {
    return "the map's keys are " + map.key() + ", but this is " + key + "; CAST it";
  }

  /** Converts a key only where that cannot turn it into another key, as cutting a text would. */
  private static @Nullable Term asKey(Term key, DataType wanted, Casts casts) {
    DataType type = key.type();
    DataType common = Types.common(wanted, type);
    if (common != null && Types.isText(wanted)) {
      return casts.convert(key, STRING);
    }
    if (wanted == VOID || (Types.isInteger(wanted) && Types.isInteger(type))) {
      return key;
    }
    boolean fits = wanted.equals(common) || (Types.isText(type) && Types.isTime(wanted));
    return fits ? casts.convert(key, wanted) : null;
  }
}
