package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.chunk.FileType;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.UUID;

/** Registers RCFile with the pipeline. */
public final class RcFileType implements FileType {
  /**
   * Parses a column.
   *
   * @throws IllegalArgumentException if this SerDe cannot hold it
   */
  public static TypedColumn checked(Column column, Serde serde) {
    TypedColumn typed = new TypedColumn(column);
    if (serde == Serde.COLUMNAR) {
      TextCells.checkNesting(typed.type());
    }
    return typed;
  }

  @Override
  public TableFormat forBuild(Encoding encoding, UUID syncMarker) {
    return new RcFileFormat(encoding, syncMarker);
  }

  @Override
  public List<String> magics() {
    return List.of("RCF", "SEQ");
  }

  /** Gathering would gain nothing, because a row group has at most 4 MiB. */
  @Override
  public long gatherBytes() {
    return 0;
  }

  @Override
  public HiveClasses hiveClasses(Serde serde) {
    String name =
        switch (serde) {
          case LAZY_BINARY_COLUMNAR -> "LazyBinaryColumnarSerDe";
          case COLUMNAR -> "ColumnarSerDe";
        };
    return new HiveClasses(
        "org.apache.hadoop.hive.ql.io.RCFileInputFormat",
        "org.apache.hadoop.hive.ql.io.RCFileOutputFormat",
        "org.apache.hadoop.hive.serde2.columnar." + name);
  }
}
