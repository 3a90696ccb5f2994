package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.sql.syntax.Tokens;

/** A table's name and its database's, in lower case. */
public record TableName(String database, String table) {
  /** Reads a name, which is in the current database unless it has its own. */
  static TableName parse(Tokens tokens, String currentDatabase) {
    String database = currentDatabase;
    String table = tokens.expectName("the name of a table").lowerCase();
    while (tokens.accept(".")) {
      database = table;
      table = tokens.expectName("the name of a table").lowerCase();
    }
    return new TableName(database, table);
  }

  @Override
  public String toString() {
    return database + "." + table;
  }
}
