package dev.hivespeedy.e2e.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * A made-up log, the same on every run. Each record also has an {@code action}, its partition.
 *
 * @param actions picks the number of a record's action
 */
record Log(List<Log.Field> fields, ToIntFunction<SplittableRandom> actions) {
  private static final int USERS = 200_000;

  /** One record's sources of values. {@code user} gives the same for all of a user's records. */
  record Draw(SplittableRandom any, SplittableRandom user, long millis) {}

  /** A column, and the JSON of its value; null leaves the key out. */
  record Field(String name, String type, Function<Draw, @Nullable Object> json) {}

  /** Action number n is 1/n^1.1 as frequent as the first. */
  static ToIntFunction<SplittableRandom> zipf(int count) {
    double[] upTo = IntStream.rangeClosed(1, count).mapToDouble(n -> Math.pow(n, -1.1)).toArray();
    Arrays.parallelPrefix(upTo, Double::sum);
    return random -> {
      int found = Arrays.binarySearch(upTo, random.nextDouble(upTo[count - 1]));
      return found < 0 ? ~found : found;
    };
  }

  Log over(ToIntFunction<SplittableRandom> otherActions) {
    return new Log(fields, otherActions);
  }

  Schema schema() {
    return new Schema(
        fields.stream()
            .filter(field -> !field.name().equals("dt"))
            .map(field -> new Column(field.name(), field.type(), List.of(field.name()), null))
            .toList(),
        List.of(new DynamicColumn("action", List.of("action"))));
  }

  byte[] lines(int file, int rows) {
    var any = new SplittableRandom(file);
    var text = new StringBuilder();
    long millis = 1_700_000_000_000L + 10L * file * rows;
    for (int row = 0; row < rows; row++) {
      var user = new SplittableRandom((long) (USERS * Math.pow(any.nextDouble(), 2)));
      millis += any.nextInt(20);
      var draw = new Draw(any, user, millis);
      text.append("{\"action\":\"action_").append(actions.applyAsInt(any)).append('"');
      for (Field field : fields) {
        Object json = field.json().apply(draw);
        if (json != null) {
          text.append(",\"").append(field.name()).append("\":").append(json);
        }
      }
      text.append("}\n");
    }
    return text.toString().getBytes(UTF_8);
  }

  byte[] gzip(int file, int rows) {
    try (var libdeflate = new LibdeflateCompressor()) {
      return libdeflate.gzipCompress(lines(file, rows));
    }
  }

  List<Path> write(Path folder, int files, int rowsPerFile) throws IOException {
    Files.createDirectories(folder);
    return Parallel.CORES.map(
        IntStream.range(0, files).boxed().toList(),
        Failable.asFunction(
            file -> Files.write(folder.resolve(file + ".json.gz"), gzip(file, rowsPerFile))));
  }
}
