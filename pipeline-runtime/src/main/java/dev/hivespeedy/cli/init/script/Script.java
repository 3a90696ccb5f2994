package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.table.Transform;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A script, as it stands when its INSERT runs.
 *
 * @param settings what SET has set, by name
 * @param functions the user's own functions
 */
public record Script(
    Insert insert,
    Map<TableName, TableDefinition> tables,
    List<AddedPartition> partitions,
    Map<String, Setting> settings,
    List<Transform.UserFunction> functions) {

  public static final String SPARK_ZONE = "spark.sql.session.timeZone";

  /** The value that a SET on this line gave. */
  public record Setting(int line, String value) {}

  /** A partition to which ALTER TABLE gives a folder, with its values by column. */
  public record AddedPartition(
      TableName table, Map<String, String> values, TableDefinition.Folder folder) {}

  public Optional<String> setting(String name) {
    return Optional.ofNullable(settings.get(name)).map(Setting::value);
  }
}
