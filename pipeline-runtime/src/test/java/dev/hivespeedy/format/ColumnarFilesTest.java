package dev.hivespeedy.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.Seeds;
import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.RandomType.Sample;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Delimiters;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.orc.IntegerColumnStatistics;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.storage.ql.exec.vector.LongColumnVector;
import org.apache.orc.storage.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.storage.ql.io.sarg.PredicateLeaf;
import org.apache.orc.storage.ql.io.sarg.SearchArgument;
import org.apache.orc.storage.ql.io.sarg.SearchArgumentFactory;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** ORC and Parquet files, joined from chunks, as their own libraries read them. */
class ColumnarFilesTest {
  private static final List<Column> PLAIN =
      List.of(
          TestTable.column("n", "bigint"),
          TestTable.column("s", "string"),
          TestTable.column("m", "map<string,array<int>>"));

  @TempDir Path folder;
  private final RawFiles.Recorder rejects = new RawFiles.Recorder();

  @ParameterizedTest
  @EnumSource(names = {"ORC", "PARQUET", "ICEBERG"})
  void randomTablesReadBackAsTheyWentIn(FileFormat kind) throws IOException {
    for (int seed = 0; seed < Seeds.scaled(20); seed++) {
      var random = new Random(seed);
      List<RandomType> types = Stream.generate(() -> RandomType.of(random, 3)).limit(4).toList();
      List<Column> columns = new ArrayList<>();
      types.forEach(type -> columns.add(TestTable.column("c" + columns.size(), type.name())));
      columns.add(TestTable.column("last", "int"));
      List<String> records = new ArrayList<>();
      List<Object> expected = new ArrayList<>();
      for (int id = 0; id < (seed % 25 == 0 ? 2500 : 60); id++) {
        List<Sample> cells = types.stream().map(type -> type.sampleOrNull(random)).toList();
        // A reject in the last column takes back all that the row has written.
        boolean fits = random.nextInt(6) > 0;
        records.add(
            IntStream.range(0, cells.size())
                .mapToObj(i -> "\"c" + i + "\":" + cells.get(i).json())
                .collect(joining(",", "{", ",\"last\":" + (fits ? id : "[]") + "}")));
        if (fits) {
          expected.add(
              asStored(
                  kind, Stream.concat(cells.stream().map(Sample::value), Stream.of(id)).toList()));
        }
      }
      TableFormat format = format(kind, Compression.SNAPPY, columns);

      List<List<Object>> rows =
          read(
              format,
              write(format, columns, ListUtils.partition(records, records.size() / 2 + 1)),
              Long.MAX_VALUE);

      assertThat(rows).as("seed %d: %s", seed, columns).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "ORC,NONE",
    "ORC,GZIP",
    "ORC,DEFLATE",
    "ORC,SNAPPY",
    "ORC,LZ4",
    "ORC,ZSTD",
    "PARQUET,NONE",
    "PARQUET,GZIP",
    "PARQUET,SNAPPY",
    "PARQUET,LZ4",
    "PARQUET,ZSTD"
  })
  void everyCodecGivesEachRowOnceInSplitsOfAnySize(FileFormat kind, Compression codec)
      throws IOException {
    TableFormat format = format(kind, codec, PLAIN);
    Path file = write(format, PLAIN, chunks(4, 3000));

    for (long splitBytes : List.of(Long.MAX_VALUE, Files.size(file) / 9)) {
      assertThat(read(format, file, splitBytes))
          .extracting(row -> row.get(0))
          .isEqualTo(LongStream.range(0, 12_000).boxed().toList());
    }
  }

  @Test
  void orcSkipsRowsByTheStatisticsOfAJoinedFile() throws IOException {
    Path file = write(format(FileFormat.ORC, Compression.ZSTD, PLAIN), PLAIN, chunks(3, 25_000));
    var settings = new Configuration(false);
    var local = new RawLocalFileSystem();
    local.initialize(local.getUri(), settings);

    try (Reader reader =
        OrcFile.createReader(
            new org.apache.hadoop.fs.Path(file.toUri()),
            OrcFile.readerOptions(settings).filesystem(local))) {
      assertThat(reader.getNumberOfRows()).isEqualTo(75_000);
      assertThat((IntegerColumnStatistics) reader.getStatistics()[1])
          .extracting("minimum", "maximum")
          .containsExactly(0L, 74_999L);
      assertThat(reader.getStripeStatistics())
          .extracting(
              stripe -> ((IntegerColumnStatistics) stripe.getColumnStatistics()[1]).getMinimum())
          .containsExactly(0L, 25_000L, 50_000L);
      SearchArgument one =
          SearchArgumentFactory.newBuilder().equals("n", PredicateLeaf.Type.LONG, 61_000L).build();
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      reader.rows(reader.options().searchArgument(one, new String[] {null, "n"})).nextBatch(batch);
      assertThat(((LongColumnVector) batch.cols[0]).vector[0]).isEqualTo(60_000);
    }
  }

  @Test
  void parquetSkipsRowGroupsAndPagesOfAJoinedFile() throws IOException {
    Path file =
        write(format(FileFormat.PARQUET, Compression.ZSTD, PLAIN), PLAIN, chunks(3, 45_000));
    var options =
        ParquetReadOptions.builder()
            .withRecordFilter(FilterCompat.get(FilterApi.eq(FilterApi.longColumn("n"), 134_000L)))
            .build();

    try (var reader = ParquetFileReader.open(new LocalInputFile(file), options)) {
      assertThat(reader.getRowGroups()).hasSize(1);
      PageReadStore pages = reader.readNextFilteredRowGroup();
      MessageType schema = reader.getFileMetaData().getSchema();
      Group first =
          new ColumnIOFactory()
              .getColumnIO(schema)
              .getRecordReader(pages, new GroupRecordConverter(schema))
              .read();
      assertThat(pages.getRowCount()).isBetween(1000L, 21_000L);
      assertThat(first.getLong("n", 0)).isEqualTo(135_000 - pages.getRowCount());
    }
  }

  @Test
  void aTimeThatOrcWouldGiveBackASecondLateIsAReject() throws IOException {
    TableFormat format =
        format(FileFormat.ORC, Compression.NONE, List.of(TestTable.column("t", "timestamp")));
    List<String> times =
        List.of(
            "1969-12-31T23:59:58.5",
            "1969-12-31T23:59:59.5",
            "1969-12-31T23:59:59",
            "1582-10-10T00:00:00");

    Path file =
        write(
            format,
            List.of(TestTable.column("t", "timestamp")),
            List.of(times.stream().map("{\"t\":\"%s\"}"::formatted).toList()));

    assertThat(read(format, file, Long.MAX_VALUE))
        .extracting(row -> row.get(0))
        .containsExactly(
            LocalDateTime.parse(times.get(0)),
            LocalDateTime.parse(times.get(2)),
            LocalDateTime.parse(times.get(3)));
    assertThat(rejects.calls).singleElement().asString().contains("last second of 1969");
  }

  @ParameterizedTest
  @EnumSource(names = {"ORC", "PARQUET"})
  void columnsAreFoundByNameAndAnotherTypeIsAnError(FileFormat kind) throws IOException {
    Path file = write(format(kind, Compression.NONE, PLAIN), PLAIN, chunks(1, 1));

    TableFormat other =
        format(
            kind,
            Compression.NONE,
            List.of(TestTable.column("S", "string"), TestTable.column("added", "int")));
    TableFormat wrong = format(kind, Compression.NONE, List.of(TestTable.column("s", "date")));

    assertThat(read(other, file, Long.MAX_VALUE)).containsExactly(Arrays.asList("row 0", null));
    assertThatThrownBy(() -> read(wrong, file, Long.MAX_VALUE))
        .hasMessageContaining("another type");
  }

  private static List<List<String>> chunks(int count, int rows) {
    return ListUtils.partition(
        IntStream.range(0, count * rows)
            .mapToObj(n -> "{\"n\":%d,\"s\":\"row %1$d\",\"m\":{\"k\":[%1$d,null]}}".formatted(n))
            .toList(),
        rows);
  }

  /** Iceberg's files keep microseconds. */
  private static Object asStored(FileFormat kind, Object value) {
    if (value instanceof List<?> items) {
      return items.stream().map(item -> asStored(kind, item)).toList();
    }
    if (value instanceof Map<?, ?> entries) {
      Map<Object, Object> stored = new HashMap<>();
      entries.forEach((key, item) -> stored.put(asStored(kind, key), asStored(kind, item)));
      return stored;
    }
    return kind == FileFormat.ICEBERG && value instanceof LocalDateTime time
        ? time.truncatedTo(ChronoUnit.MICROS)
        : value;
  }

  private static TableFormat format(FileFormat kind, Compression codec, List<Column> columns) {
    return Formats.forBuild(
        new Encoding(
            kind,
            Serde.LAZY_BINARY_COLUMNAR,
            codec,
            null,
            TestTable.ZONE,
            ZoneOffset.UTC,
            kind == FileFormat.PARQUET ? TestTable.ZONE : null,
            columns,
            Delimiters.DEFAULT,
            null),
        new UUID(0, 0));
  }

  private Path write(TableFormat format, List<Column> columns, List<List<String>> chunks)
      throws IOException {
    return JoinedFile.write(folder.resolve("part %41+b"), format, columns, chunks, rejects::add);
  }

  private static List<List<Object>> read(TableFormat format, Path file, long splitBytes) {
    List<List<Object>> rows = new ArrayList<>();
    format.read(file, splitBytes, rows::add);
    return rows;
  }
}
