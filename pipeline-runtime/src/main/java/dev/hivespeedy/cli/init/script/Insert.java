package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.sql.syntax.Expression;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An INSERT ... SELECT. The spans of its expressions refer to its statement's text.
 *
 * @param at the offset of the word INSERT
 * @param partition the columns of its PARTITION clause
 * @param columns the names of its list of columns, in lower case; empty if it has none
 */
public record Insert(
    Statement statement,
    int at,
    TableName target,
    List<PartitionValue> partition,
    List<String> columns,
    Select select) {

  /** A column, in lower case. It has no value if the SELECT gives that. */
  public record PartitionValue(String column, @Nullable Expression value) {}

  public int line() {
    return statement.lineAt(at);
  }
}
