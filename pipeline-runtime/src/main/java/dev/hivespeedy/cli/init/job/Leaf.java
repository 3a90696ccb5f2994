package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.sql.Input;
import dev.hivespeedy.table.DataType;
import java.util.List;

/**
 * A name that is left in an expression when all sub-selects have been merged.
 *
 * @param path the JSON keys of a value of the record; empty for the whole record and other kinds
 */
record Leaf(Kind kind, String name, DataType type, List<String> path) {
  /** What a name stands for. A resource's expressions can use only the first two. */
  enum Kind {
    RECORD,
    /** The item of explode, or its position. */
    ITEM,
    /** A partition column of the raw table. */
    FOLDER,
    /** The time at which the job runs. */
    CLOCK,
    ROW_NUMBER
  }

  Leaf(Kind kind, String name, DataType type) {
    this(kind, name, type, List.of());
  }

  Input asInput() {
    return new Input(name, type);
  }
}
