import static io.trino.memory.context.AggregatedMemoryContext.newSimpleAggregatedMemoryContext;

import io.trino.orc.FileOrcDataSource;
import io.trino.orc.OrcPredicate;
import io.trino.orc.OrcReader;
import io.trino.orc.OrcReaderOptions;
import io.trino.orc.OrcRecordReader;
import io.trino.spi.Page;
import io.trino.spi.type.Type;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.joda.time.DateTimeZone;

/** Reads a whole ORC file. */
final class TrinoOrc {
  private TrinoOrc() {}

  static List<List<Object>> read(File file, List<Type> types) throws IOException {
    var options = new OrcReaderOptions();
    OrcReader orc =
        OrcReader.createOrcReader(new FileOrcDataSource(file, options), options).orElseThrow();
    List<List<Object>> rows = new ArrayList<>();
    try (OrcRecordReader reader =
        orc.createRecordReader(
            orc.getRootColumn().getNestedColumns(),
            types,
            OrcPredicate.TRUE,
            DateTimeZone.UTC,
            newSimpleAggregatedMemoryContext(),
            OrcReader.INITIAL_BATCH_SIZE,
            RuntimeException::new)) {
      for (Page page = reader.nextPage(); page != null; page = reader.nextPage()) {
        rows.addAll(TrinoCells.rows(page, types));
      }
    }
    return rows;
  }
}
