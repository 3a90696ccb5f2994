package dev.hivespeedy.table;

import dev.hivespeedy.api.PartitioningSpec;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A partition column whose value comes from the record.
 *
 * @param type a type that {@link Syntax#KEY_TYPE} admits
 * @param expr the SQL expression that computes the value. If there is one, {@code from} is empty
 */
public record DynamicColumn(String name, List<String> from, DataType type, @Nullable String expr)
    implements Serializable {
  /** A column with its type as Hive's SQL writes it. */
  public DynamicColumn(String name, List<String> from, String type, @Nullable String expr) {
    this(name, from, DataType.parse(type), expr);
  }

  public DynamicColumn(String name, List<String> from, String type) {
    this(name, from, type, null);
  }

  public DynamicColumn(String name, List<String> from) {
    this(name, from, PartitioningSpec.KEY_TYPE);
  }

  public Column asColumn() {
    return new Column(name, type, from, null, expr);
  }
}
