package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.cli.init.script.TableName;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.TimeColumn;
import dev.hivespeedy.table.Transform;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings with which a resource does a nightly job's work.
 *
 * @param period the period that the job names; null if an example stands in for it
 */
public record Translation(
    TableName table,
    String source,
    String location,
    TargetFiles files,
    ZoneId zone,
    Grain grain,
    @Nullable Period period,
    List<TimeColumn> time,
    RowSettings rows) {

  /** The settings that make rows of a record. */
  public record RowSettings(
      List<Column> columns, List<DynamicColumn> dynamic, Transform transform) {}
}
