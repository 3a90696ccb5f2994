package dev.hivespeedy.catalog;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.EncodingSettings;
import dev.hivespeedy.table.FixedLayout;
import dev.hivespeedy.table.IcebergFields;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.TimeColumn;
import dev.hivespeedy.table.WrittenTable;
import dev.hivespeedy.table.WrittenTable.Inherited;
import java.util.List;
import java.util.Optional;

/**
 * A table that already exists in the catalog, and the settings that a resource can inherit from it.
 * No method does I/O.
 *
 * @param name the qualified name, such as {@code default.actions}
 * @param samples the values of some of its partitions
 */
public record ExistingTable(String name, CatalogTable table, List<List<String>> samples) {
  /** Drops samples of the wrong length: Glue lets a table's keys change while it has partitions. */
  public ExistingTable {
    samples = samples.stream().filter(values -> values.size() == table.keys().size()).toList();
  }

  /** Fills in the settings that the resource omits. Defaults stay where this table has no value. */
  public Table settle(WrittenTable written) {
    Table resource = written.withDefaultLayout();
    FixedLayout given = resource.layout();
    List<TimeColumn> time =
        written.inherits(Inherited.TIME)
            ? timeKeys(resource).guess().orElse(given.time())
            : given.time();
    List<DynamicColumn> dynamic =
        table.keys().stream()
            .skip(time.size())
            .map(key -> new DynamicColumn(key.name(), List.of(key.name()), key.dataType(), null))
            .toList();
    Serde serde = HiveFiles.serde(table.files()).orElse(given.serde());
    return written.settle(new FixedLayout(serde, time, dynamic));
  }

  /** Tells whether the resource omits the time keys and the samples fit several time patterns. */
  public boolean leavesTimeInDoubt(WrittenTable written) {
    return written.inherits(Inherited.TIME) && timeKeys(written.withDefaultLayout()).isAmbiguous();
  }

  /**
   * Completes the resource's encoding with this table's delimiters or field ids, and with its
   * columns if the resource lists none.
   */
  Encoding encodingOf(Table resource) {
    EncodingSettings settings = resource.encoding();
    return settings.complete(
        settings.listedColumns().orElseGet(() -> asColumns(table.files().columns())),
        delimiters(settings.serde()),
        table.fieldIds().isEmpty()
            ? null
            : new IcebergFields(asColumns(table.keys()), table.fieldIds()));
  }

  private static List<Column> asColumns(List<CatalogField> fields) {
    return fields.stream().map(CatalogField::asColumn).toList();
  }

  /**
   * Tells whether Hive Speedy has committed to this Iceberg table. The samples then come only from
   * the last commit, and integers in them have no leading zeros.
   */
  boolean hasOurSnapshots() {
    return table.properties().keySet().stream()
        .anyMatch(name -> name.startsWith(CommittedProperty.PENDING));
  }

  /** Tells whether this table would read files of the given encoding correctly. */
  public boolean reads(Encoding encoding) {
    IcebergFields iceberg = encoding.iceberg();
    return table.format().equals(Optional.of(encoding.format()))
        && HiveFiles.serde(table.files()).orElse(encoding.serde()) == encoding.serde()
        && delimiters(encoding.serde()).equals(encoding.delimiters())
        && CatalogField.isPrefix(CatalogField.of(encoding), table.files().columns())
        && (iceberg == null || table.fieldIds().entrySet().containsAll(iceberg.ids().entrySet()));
  }

  private Delimiters delimiters(Serde serde) {
    return HiveFiles.delimiters(serde, table.serdeProperties(table.files()));
  }

  TimeKeys timeKeys(Table resource) {
    return new TimeKeys(resource.partitioning().calendar(), table.keys(), samples);
  }
}
