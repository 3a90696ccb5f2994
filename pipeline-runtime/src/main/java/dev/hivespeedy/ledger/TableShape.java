package dev.hivespeedy.ledger;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.Calendar;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.TimeColumn;
import java.util.List;

/** The settings that a table keeps for life, since its files and folders depend on them. */
public record TableShape(
    FileFormat format,
    Serde serde,
    Calendar calendar,
    List<TimeColumn> time,
    List<DynamicColumn> dynamic) {

  static TableShape of(Table table) {
    return new TableShape(
        table.encoding().format(),
        table.encoding().serde(),
        table.partitioning().calendar(),
        table.partitioning().time(),
        table.partitioning().dynamic());
  }
}
