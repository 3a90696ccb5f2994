package dev.hivespeedy.ledger;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.Calendar;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.TimeColumn;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How a table began. It keeps these settings for life, since its files and folders depend on them.
 *
 * @param firstRun the period in which the pipeline first ran: the default of {@code startFrom}
 */
public record Origin(
    Period firstRun,
    FileFormat format,
    Serde serde,
    Calendar calendar,
    List<TimeColumn> time,
    List<DynamicColumn> dynamic,
    @Nullable EventTime eventTime) {

  static Origin of(Table table, Period firstRun) {
    return new Origin(
        firstRun,
        table.encoding().format(),
        table.encoding().serde(),
        table.partitioning().calendar(),
        table.partitioning().time(),
        table.partitioning().dynamic(),
        table.partitioning().eventTime());
  }

  boolean fits(Table table) {
    return format == table.encoding().format()
        && serde == table.encoding().serde()
        && calendar.grain() == table.partitioning().calendar().grain()
        && calendar.zone().getRules().equals(table.partitioning().calendar().zone().getRules())
        && time.equals(table.partitioning().time())
        && dynamic.equals(table.partitioning().dynamic())
        && Objects.equals(eventTime, table.partitioning().eventTime());
  }
}
