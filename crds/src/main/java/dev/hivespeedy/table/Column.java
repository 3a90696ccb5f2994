package dev.hivespeedy.table;

import dev.hivespeedy.api.internal.Syntax;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A data column.
 *
 * @param type a Hive type, as Hive spells it
 * @param from the JSON keys that lead from a record's top level to the value
 * @param format how a timestamp or date is written, if not in ISO 8601
 */
public record Column(String name, String type, List<String> from, @Nullable String format) {
  /**
   * Whether the user wants the column to be NULL from now on. No warning then says that its key is
   * absent.
   */
  public boolean isRetired() {
    return from.equals(List.of(Syntax.RETIRED_KEY));
  }
}
