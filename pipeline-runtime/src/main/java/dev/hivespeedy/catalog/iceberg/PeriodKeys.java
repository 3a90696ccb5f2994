package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.exceptions.ValidationException;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.transforms.Transforms;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionUtil;
import org.jspecify.annotations.Nullable;

/** Maps one period to the values of an Iceberg table's partition columns. */
public record PeriodKeys(Partitioning partitioning, Period period) {
  /** Returns a filter that matches exactly the period's rows. */
  Expression filter(Schema schema) {
    List<String> values = partitioning.timeValues(period);
    Expression all = Expressions.alwaysTrue();
    for (int i = 0; i < values.size(); i++) {
      NestedField key = column(schema, partitioning.time().get(i).name());
      all =
          Expressions.and(
              all,
              Expressions.equal(
                  key.name(), Conversions.fromPartitionString(key.type(), values.get(i))));
    }
    return all;
  }

  StructLike tuple(PartitionSpec spec, Partition partition) {
    List<@Nullable String> values = HivePaths.keyValues(partitioning, period, partition);
    var tuple = new PartitionData(spec.partitionType());
    for (int i = 0; i < values.size(); i++) {
      tuple.set(i, Conversions.fromPartitionString(tuple.getType(i), values.get(i)));
    }
    return tuple;
  }

  /** Returns a file's partition, as the Hive folders for its dynamic columns. */
  Partition partitionOf(FileScanTask file) {
    Map<Integer, ?> constants = PartitionUtil.constantsMap(file);
    var path = new StringBuilder();
    for (DynamicColumn dynamic : partitioning.dynamic()) {
      NestedField key = column(file.schema(), dynamic.name());
      path.append(
              HivePaths.folderName(
                  dynamic.name(), format(key.type(), constants.get(key.fieldId()))))
          .append('/');
    }
    return new Partition(path.toString());
  }

  /** Formats a partition value. Null becomes the empty string. */
  static String format(Type type, @Nullable Object value) {
    return value == null ? "" : Transforms.identity().toHumanString(type, value);
  }

  private static NestedField column(Schema schema, String name) {
    NestedField field = schema.caseInsensitiveFindField(name);
    ValidationException.check(field != null, "it has no column %s", name);
    return field;
  }
}
