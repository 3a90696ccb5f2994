import io.trino.filesystem.local.LocalInputFile;
import io.trino.hive.formats.encodings.ColumnEncodingFactory;
import io.trino.hive.formats.encodings.binary.BinaryColumnEncodingFactory;
import io.trino.hive.formats.encodings.text.TextColumnEncodingFactory;
import io.trino.hive.formats.encodings.text.TextEncodingOptions;
import io.trino.hive.formats.rcfile.RcFileReader;
import io.trino.spi.Page;
import io.trino.spi.block.Block;
import io.trino.spi.type.Type;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joda.time.DateTimeZone;

/** Reads one split of an RCFile. */
final class TrinoRcFile {
  private TrinoRcFile() {}

  static List<List<Object>> read(
      File file, long offset, long length, List<Type> types, Map<String, String> properties)
      throws IOException {
    Map<Integer, Type> columns = new HashMap<>();
    types.forEach(type -> columns.put(columns.size(), type));
    List<List<Object>> rows = new ArrayList<>();
    try (var reader =
        new RcFileReader(new LocalInputFile(file), encoding(properties), columns, offset, length)) {
      while (reader.advance() >= 0) {
        Block[] blocks = new Block[types.size()];
        for (int column = 0; column < blocks.length; column++) {
          blocks[column] = reader.readBlock(column);
        }
        rows.addAll(TrinoCells.rows(new Page(blocks), types));
      }
    }
    return rows;
  }

  private static ColumnEncodingFactory encoding(Map<String, String> properties) {
    return properties.get("serialization.lib").endsWith(".LazyBinaryColumnarSerDe")
        ? new BinaryColumnEncodingFactory(
            DateTimeZone.forID(properties.get("hive.rcfile.time-zone")))
        : new TextColumnEncodingFactory(TextEncodingOptions.fromSchema(properties));
  }
}
