package dev.hivespeedy.cli.init;

import dev.hivespeedy.cli.Speedy;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs {@code speedy init --sql} on scripts that it saves in a folder. */
record Jobs(Path folder) {
  /** Takes line 1. */
  static final String RAW =
      "CREATE TABLE raw (id bigint, n int, s string, x double, d decimal(5,1), ts timestamp, tags array<string>,"
          + " device struct<os:string>, items array<struct<sku:string,qty:int>>)"
          + " PARTITIONED BY (dt string) STORED AS JSONFILE LOCATION 's3://logs/raw';\n";

  /** Takes line 2. */
  static final String TARGET =
      "CREATE TABLE t (a bigint, b string) PARTITIONED BY (dt string) STORED AS ORC LOCATION 's3://house/t';\n";

  static final String INSERT = "INSERT OVERWRITE TABLE t PARTITION (dt = '${dt}')\n";

  record Result(int exit, String yaml, String messages) {
    /** The messages without the script's path, such as {@code line 4: ...}. */
    List<String> refusals() {
      return messages.lines().map(line -> line.replaceFirst(".*?\\.hql, ", "")).toList();
    }
  }

  /** The query begins on line 4, and DAY in it stands for the filter on the day. */
  static String withQuery(String query) {
    return RAW + TARGET + INSERT + query.replace("DAY", "dt = '${dt}'");
  }

  Result init(String script, String... options) throws IOException {
    return init(Files.writeString(folder.resolve("job.hql"), script), options);
  }

  Result init(Path script, String... options) {
    var out = new StringWriter();
    var err = new StringWriter();
    String[] arguments =
        Stream.concat(Stream.of("init", "--sql", script.toString()), Stream.of(options))
            .toArray(String[]::new);
    int exit = Speedy.execute(arguments, new PrintWriter(out, true), new PrintWriter(err, true));
    return new Result(exit, out.toString(), err.toString());
  }
}
