package dev.hivespeedy.format.value;

import dev.hivespeedy.table.Column;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;

/** A column whose type and format have been parsed and found usable. Thread-safe. */
public final class TypedColumn {
  private final Column column;
  private final TypeInfo type;
  private final TimeFormat format;

  /**
   * Checks a column.
   *
   * @throws IllegalArgumentException with the problem, in words for the table's owner
   */
  public TypedColumn(Column column) {
    this.column = column;
    type = TypeNames.parse(column.type());
    format = TimeFormat.of(column.format());
    ValueRules trial = rules(ZoneOffset.UTC);
    trial.of(type);
    if (column.format() != null && !trial.usedFormat()) {
      throw new IllegalArgumentException("format is only for timestamps and dates");
    }
  }

  public String name() {
    return column.name();
  }

  public TypeInfo type() {
    return type;
  }

  List<String> from() {
    return column.from();
  }

  ValueRule newRule(ZoneId zone) {
    return rules(zone).of(type);
  }

  private ValueRules rules(ZoneId zone) {
    return new ValueRules(format, zone, TypeNames.fieldNames(column.type()));
  }
}
