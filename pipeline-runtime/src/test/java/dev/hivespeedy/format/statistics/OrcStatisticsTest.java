package dev.hivespeedy.format.statistics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.chunk.TableFormat;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.ColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StringColumnStatistics;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.apache.orc.impl.RecordReaderImpl;
import org.apache.orc.storage.common.type.HiveDecimal;
import org.apache.orc.storage.ql.exec.vector.BytesColumnVector;
import org.apache.orc.storage.ql.exec.vector.DoubleColumnVector;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.storage.ql.io.sarg.PredicateLeaf;
import org.apache.orc.storage.ql.io.sarg.SearchArgument;
import org.apache.orc.storage.ql.io.sarg.SearchArgument.TruthValue;
import org.apache.orc.storage.ql.io.sarg.SearchArgumentFactory;
import org.apache.orc.storage.serde2.io.HiveDecimalWritable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The statistics of a joined ORC file, its stripes and its groups of rows. */
class OrcStatisticsTest {
  private final Configuration settings = new Configuration(false);
  private final RawLocalFileSystem local = new RawLocalFileSystem();
  @TempDir Path folder;
  private TableFormat format;

  @BeforeEach
  void prepare() throws IOException {
    local.initialize(local.getUri(), settings);
    format =
        Formats.forReading(
            EdgeRows.table(folder, FileFormat.ORC).encoding().withListedColumns().orElseThrow());
  }

  @Test
  void aPrunedReadMissesNoRow() throws IOException {
    PrunedReads.assertNoRowIsMissed(
        rows -> {
          Path file = rows.write(folder.resolve("part.orc"), format);
          assertThat(format.columnsWithUnsafeStatistics(file)).isEmpty();
          return filter -> {
            try (Reader reader = open(file)) {
              assertCounts(reader, rows, filter.column());
              BitSet ids = byRowIndexes(reader, filter);
              ids.and(byStripes(reader, filter));
              // Only readers that order text as UTF-8 look at the file's own bounds.
              boolean ruledOut =
                  !(filter.literal() instanceof String)
                      && !mayMatch(reader, reader.getStatistics(), filter);
              return ruledOut ? new BitSet() : ids;
            }
          };
        });
  }

  /** Release 0.1.0 kept the statistics of this writer. */
  @Test
  void theUnsafeStatisticsOfOrcsOwnWriterAreFound() throws IOException {
    Path file = folder.resolve("stock.orc");
    var schema =
        TypeDescription.fromString(
            "struct<nan:double,plain:double,mixed:string,parts:struct<n:int>>");
    VectorizedRowBatch batch = schema.createRowBatch();
    batch.cols[3].noNulls = false;
    batch.cols[3].isNull[0] = true;
    for (String text : List.of("\uFF21", "😀")) {
      ((DoubleColumnVector) batch.cols[0]).vector[batch.size] = batch.size == 0 ? Double.NaN : 5;
      ((DoubleColumnVector) batch.cols[1]).vector[batch.size] = batch.size;
      ((BytesColumnVector) batch.cols[2]).setVal(batch.size++, text.getBytes(UTF_8));
    }
    try (Writer writer =
        OrcFile.createWriter(
            hadoopPath(file),
            OrcFile.writerOptions(settings).setSchema(schema).fileSystem(local))) {
      writer.addRowBatch(batch);
    }

    assertThat(format.columnsWithUnsafeStatistics(file)).containsOnly("nan", "mixed", "parts.n");
  }

  private static void assertCounts(Reader reader, EdgeRows rows, EdgeColumn column) {
    int id = reader.getSchema().findSubtype(column.path()).getId();
    assertThat(reader.getNumberOfRows()).isEqualTo(rows.count());
    assertThat(reader.getStatistics()[id].getNumberOfValues())
        .isEqualTo(rows.where(column, value -> value != null).cardinality());
  }

  /** As Spark and Hive read a split. */
  private static BitSet byRowIndexes(Reader reader, Filter filter) throws IOException {
    boolean[] included = new boolean[reader.getSchema().getMaximumId() + 1];
    for (String path : List.of("id", filter.column().path())) {
      for (TypeDescription type = reader.getSchema().findSubtype(path);
          type != null;
          type = type.getParent()) {
        included[type.getId()] = true;
      }
    }
    var ids = new BitSet();
    VectorizedRowBatch batch = reader.getSchema().createRowBatch();
    try (RecordReader records =
        reader.rows(
            reader.options().include(included).searchArgument(argument(filter), new String[0]))) {
      while (records.nextBatch(batch)) {
        var vector = (LongColumnVector) batch.cols[0];
        for (int row = 0; row < batch.size; row++) {
          ids.set((int) vector.vector[vector.isRepeating ? 0 : row]);
        }
      }
    }
    return ids;
  }

  /** As Hive plans its splits. */
  private static BitSet byStripes(Reader reader, Filter filter) throws IOException {
    var ids = new BitSet();
    int first = 0;
    for (int i = 0; i < reader.getStripes().size(); i++) {
      int end = first + (int) reader.getStripes().get(i).getNumberOfRows();
      ColumnStatistics[] columns = reader.getStripeStatistics().get(i).getColumnStatistics();
      for (ColumnStatistics column : columns) {
        if (column instanceof StringColumnStatistics text && text.getNumberOfValues() > 0) {
          assertThat(text.getMinimum()).as("Hive 3 takes no minimum for no value").isNotNull();
        }
      }
      ids.set(first, end, mayMatch(reader, columns, filter));
      first = end;
    }
    return ids;
  }

  private static boolean mayMatch(Reader reader, ColumnStatistics[] columns, Filter filter) {
    SearchArgument argument = argument(filter);
    ColumnStatistics column =
        columns[reader.getSchema().findSubtype(filter.column().path()).getId()];
    TruthValue leaf =
        RecordReaderImpl.evaluatePredicate(column, argument.getLeaves().get(0), null, true);
    return argument.evaluate(new TruthValue[] {leaf}).isNeeded();
  }

  private static SearchArgument argument(Filter filter) {
    String name = filter.column().path();
    Object value = literal(filter.literal());
    PredicateLeaf.Type type =
        Stream.of(PredicateLeaf.Type.values())
            .filter(each -> each.getValueClass().isInstance(value))
            .findAny()
            .orElseThrow();
    SearchArgument.Builder where = SearchArgumentFactory.newBuilder().startAnd();
    SearchArgument.Builder built =
        switch (filter.operator()) {
          case EQUAL -> where.equals(name, type, value);
          case NOT_EQUAL -> where.startNot().equals(name, type, value).end();
          case LESS -> where.lessThan(name, type, value);
          case AT_MOST -> where.lessThanEquals(name, type, value);
          case GREATER -> where.startNot().lessThanEquals(name, type, value).end();
          case AT_LEAST -> where.startNot().lessThan(name, type, value).end();
          case IS_NULL -> where.isNull(name, type);
          case IS_NOT_NULL -> where.startNot().isNull(name, type).end();
        };
    return built.end().build();
  }

  private static Object literal(Object value) {
    if (value instanceof Integer number) {
      return number.longValue();
    }
    if (value instanceof Float number) {
      return number.doubleValue();
    }
    if (value instanceof BigDecimal number) {
      return new HiveDecimalWritable(HiveDecimal.create(number));
    }
    if (value instanceof LocalDateTime time) {
      return Timestamp.from(time.toInstant(ZoneOffset.UTC));
    }
    return value instanceof LocalDate day ? Date.valueOf(day) : value;
  }

  private Reader open(Path file) throws IOException {
    return OrcFile.createReader(
        hadoopPath(file),
        OrcFile.readerOptions(settings)
            .filesystem(local)
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  private static org.apache.hadoop.fs.Path hadoopPath(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }
}
