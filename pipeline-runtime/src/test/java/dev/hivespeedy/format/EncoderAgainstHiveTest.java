package dev.hivespeedy.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.Seeds;
import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.RandomType.Sample;
import dev.hivespeedy.format.RawFiles.Call;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.Delimiters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On random schemas, Hive reads back just the values that went in. */
class EncoderAgainstHiveTest {
  private static final int TABLES = Seeds.scaled(30);
  private static final int ROWS = 60;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void randomTables(Serde serde) {
    int stored = 0;
    for (int seed = 0; seed < TABLES; seed++) {
      stored +=
          checkTable(seed, 5, columns -> new TestTable(folder, serde, Compression.SNAPPY, columns));
    }
    assertThat(stored).isGreaterThan(TABLES * ROWS * 3 / 4);
  }

  @Test
  void randomTablesWithRandomDelimiters() {
    int stored = 0;
    for (int seed = 0; seed < 2 * TABLES; seed++) {
      Delimiters delimiters = randomDelimiters(new Random(~seed * 7919L));
      // Few columns, since one cell that such delimiters cannot spell costs the whole row.
      stored += checkTable(seed, 2, columns -> TestTable.ofText(folder, delimiters, columns));
    }
    assertThat(stored).isGreaterThan(TABLES * ROWS);
  }

  /** They occur in numbers, times, Base64, null texts and UTF-8, and may equal one another. */
  private static Delimiters randomDelimiters(Random random) {
    byte[] bytes = "\2\3\4,:- .=/|7Nn\n\\\251".getBytes(ISO_8859_1);
    List<Byte> escapes =
        Arrays.asList(null, null, (byte) '\\', (byte) '\\', (byte) 'Z', (byte) ',');
    List<String> nulls = List.of("\\N", "\\N", "", "N", "a,", "0", "true", "\\", "é", "-", "n");
    return new Delimiters(
        bytes[random.nextInt(bytes.length)],
        bytes[random.nextInt(bytes.length)],
        escapes.get(random.nextInt(escapes.size())),
        nulls.get(random.nextInt(nulls.size())));
  }

  private int checkTable(int seed, int width, Function<List<Column>, TestTable> tables) {
    Random random = new Random(seed);
    List<RandomType> types =
        IntStream.range(0, width).mapToObj(i -> RandomType.of(random, 3)).toList();
    List<Column> columns =
        IntStream.range(0, width)
            .mapToObj(i -> TestTable.column("c" + i, types.get(i).name()))
            .toList();
    List<String> records = new ArrayList<>();
    List<List<Object>> rows = new ArrayList<>();
    for (int id = 0; id < ROWS; id++) {
      StringJoiner record = new StringJoiner(",", "{\"id\":" + id + ",", "}");
      List<Object> row = new ArrayList<>();
      for (int i = 0; i < types.size(); i++) {
        Sample cell = types.get(i).sampleOrNull(random);
        record.add("\"C" + i + "\":" + cell.json());
        row.add(cell.value());
      }
      records.add(record.toString());
      rows.add(row);
    }
    TestTable table = tables.apply(columns);

    List<List<Object>> read = table.read(Long.MAX_VALUE, table.chunk(records, 20_000));

    // All values are valid, so only what the SerDe cannot spell may be missing.
    assertThat(table.rejects())
        .as("seed %d", seed)
        .allMatch(r -> r.where().contains("Columnar reads"));
    Set<String> rejected = new HashSet<>(table.rejects().stream().map(Call::text).toList());
    List<Integer> kept =
        IntStream.range(0, ROWS).filter(i -> !rejected.contains(records.get(i))).boxed().toList();
    assertThat(read).hasSameSizeAs(kept);
    for (int i = 0; i < kept.size(); i++) {
      assertThat(read.get(i))
          .as("seed %d: %s", seed, records.get(kept.get(i)))
          .isEqualTo(rows.get(kept.get(i)));
    }
    return read.size();
  }
}
