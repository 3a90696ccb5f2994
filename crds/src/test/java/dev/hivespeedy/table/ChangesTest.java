package dev.hivespeedy.table;

import static dev.hivespeedy.table.Fixtures.table;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangesTest {
  private static final String COLUMNS =
      "spec.table.columns=[{name: a, type: int}, {name: b, type: date}]";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          location=s3://warehouse/other | location | from s3://warehouse/actions to
          serde=Columnar | serde | from LazyBinaryColumnar to Columnar
          partitioning.timeZone=Asia/Tokyo | partitioning.timeZone | from UTC to Asia/Tokyo
          partitioning.time=[{name: dt, pattern: yyyyMMdd}] | partitioning.time | yyyyMMdd
          partitioning.dynamic=[{name: action}] | partitioning.dynamic | from [] to [action from
          columns=[{name: b, type: date}] | columns | a was removed
          columns=[{name: a, type: int}, {name: c, type: date}] | columns | b was removed or renamed
          columns=[{name: b, type: date}, {name: a, type: int}] | columns[1] | a was moved
          columns=[{name: a, type: bigint}, {name: b, type: date}] | columns[0].type | append a
          """)
  void refuses(String edit, String path, String message) {
    List<Problem> problems =
        Tables.checkChange(table(COLUMNS), table(COLUMNS, "spec.table." + edit));
    assertThat(problems).extracting(Problem::path).containsExactly("spec.table." + path);
    assertThat(problems.get(0).message()).contains(message).contains("put it back");
  }

  @Test
  void allowsTheRest() {
    Table next =
        table(
            "spec.table.location=s3a://warehouse/actions/",
            "spec.table.columns=[{name: A, type: INT, from: x.y}, {name: b, type: date, format: yyyyMMdd}, {name: c, type: int}]",
            "spec.table.partitioning={timeZone: Etc/UTC, maxPartitions: 9000}",
            "spec.table.compression=Gzip",
            "spec.lateFiles.wait=1m");
    assertThat(Tables.checkChange(table(COLUMNS), next)).isEmpty();
  }
}
