package dev.hivespeedy.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.table.Encoding;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which instant a Parquet table stores for a timestamp. */
class ParquetTimesTest {
  private static final int JULIAN_DAY_OF_1970 = 2_440_588;

  private final RawFiles.Recorder rejects = new RawFiles.Recorder();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "UTC, , 2021-05-29T12:00:00.123456789, 2021-05-29T12:00:00.123456789Z",
    "Asia/Tokyo, Asia/Tokyo, 2021-05-29T12:00:00, 2021-05-29T03:00:00Z",
    "Asia/Tokyo, Asia/Tokyo, 2021-05-29T12:00:00Z, 2021-05-29T12:00:00Z",
    "Asia/Tokyo, Asia/Tokyo, 0001-01-01T00:00:00Z, 0001-01-01T00:00:00Z",
    "Asia/Tokyo, , 2021-05-29T12:00:00Z, 2021-05-29T21:00:00Z",
    "UTC, Asia/Tokyo, 2021-05-29T12:00:00Z, 2021-05-29T03:00:00Z",
    "America/New_York, America/New_York, 2021-11-07T01:30:00, 2021-11-07T05:30:00Z",
    "America/New_York, America/New_York, 2021-11-07T05:30:00Z, 2021-11-07T05:30:00Z",
    "America/New_York, America/New_York, 2021-11-07T06:30:00Z, 2021-11-07T06:30:00Z"
  })
  void aTimeIsStoredAsTheInstantAtWhichTheZoneShowsIt(
      String timeZone, String timestampZone, String time, Instant stored) throws IOException {
    assertThat(instantsIn(write(encoding(timeZone, timestampZone), List.of(time))))
        .containsExactly(stored);
  }

  @ParameterizedTest
  @ValueSource(strings = {"America/New_York", "Australia/Lord_Howe", "Pacific/Apia", "+05:45"})
  void timesAroundAChangeOfTheClocksAreStoredAsTheJdkResolvesThem(ZoneId zone) throws IOException {
    var random = new Random(1);
    List<LocalDateTime> times = new ArrayList<>(List.of(LocalDateTime.parse("2021-05-29T12:00")));
    zone.getRules()
        .getTransitions()
        .forEach(
            change ->
                random
                    .ints(12, -5, 6)
                    .forEach(
                        halfHours ->
                            times.add(
                                change
                                    .getDateTimeBefore()
                                    .plusSeconds(1800L * halfHours - random.nextInt(2)))));
    List<LocalDateTime> shown =
        times.stream().filter(time -> !zone.getRules().getValidOffsets(time).isEmpty()).toList();

    Path file = write(encoding(zone.getId(), zone.getId()), times);

    assertThat(instantsIn(file))
        .isEqualTo(shown.stream().map(time -> time.atZone(zone).toInstant()).toList());
    assertThat(rejects.calls)
        .hasSize(times.size() - shown.size())
        .allMatch(
            reject -> reject.toString().contains("the clocks of timestampZone " + zone + " skip"));
  }

  @Test
  void aFileIsReadInTheZoneAndTheEncodingThatItWasWrittenIn() throws IOException {
    var time = LocalDateTime.parse("2021-05-29T12:00:00.123456");
    Encoding tokyo = encoding("Asia/Tokyo", null);
    TableFormat reader = Formats.forReading(encoding("America/New_York", null));

    for (Encoding written : List.of(tokyo, Fixtures.asRelease010(tokyo))) {
      List<List<Object>> rows = new ArrayList<>();
      reader.read(write(written, List.of(time)), Long.MAX_VALUE, rows::add);
      assertThat(rows).containsExactly(List.of(time));
    }
  }

  private Encoding encoding(String timeZone, String timestampZone) {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: times}
        spec:
          source: {location: "raw/{yyyy-MM-dd}/"}
          table:
            location: table
            format: Parquet
            timestampZone: %s
            columns: [{name: t, type: timestamp}]
            partitioning: {timeZone: "%s"}
        """
            .formatted(timestampZone, timeZone);
    return new ResourceText(folder.resolve("table.yaml").toString(), yaml)
        .asWritten()
        .withDefaultLayout()
        .encoding()
        .withListedColumns()
        .orElseThrow();
  }

  private Path write(Encoding encoding, List<?> times) throws IOException {
    List<String> records = times.stream().map("{\"t\":\"%s\"}"::formatted).toList();
    return JoinedFile.write(
        folder.resolve("part"),
        Formats.forReading(encoding),
        encoding.columns(),
        List.of(records),
        rejects::add);
  }

  private static List<Instant> instantsIn(Path file) throws IOException {
    try (var reader = ParquetFileReader.open(new LocalInputFile(file))) {
      MessageType schema = reader.getFileMetaData().getSchema();
      PageReadStore pages = reader.readNextRowGroup();
      var records =
          new ColumnIOFactory()
              .getColumnIO(schema)
              .getRecordReader(pages, new GroupRecordConverter(schema));
      return Stream.generate(() -> NanoTime.fromBinary(records.read().getInt96(0, 0)))
          .limit(pages.getRowCount())
          .map(
              time ->
                  Instant.ofEpochSecond(
                      86_400L * (time.getJulianDay() - JULIAN_DAY_OF_1970),
                      time.getTimeOfDayNanos()))
          .toList();
    }
  }
}
