package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserFunctionsTest {
  private static final String CLOCK =
      """
      public class Clock extends org.apache.hadoop.hive.ql.exec.UDF {
        public String evaluate(long millis) {
          return new java.text.SimpleDateFormat("HH:mm").format(millis);
        }
      }
      """;

  private static final String TABLE =
      """
      apiVersion: hivespeedy.dev/v1alpha1
      kind: HiveSpeedyTable
      metadata: {name: posts}
      spec:
        source:
          location: raw/dt={yyyy-MM-dd}/
          fields: [{name: email, type: string}, {name: text, type: string}, {name: ms, type: bigint}]
        startFrom: "2021-05-29"
        transform:
          where: "word_count(text) > 1"
          functions:
            - {name: email_domain, class: com.example.EmailDomain}
            - {name: word_count, class: com.example.WordCount}
            - {name: clock, class: Clock}
        table:
          location: table
          columns:
            - {name: domain, type: string, expr: "email_domain(email)"}
            - {name: words, type: int, expr: "word_count(text)"}
            - {name: posted, type: string, expr: "clock(ms)"}
          partitioning: {timeZone: Asia/Tokyo}
      """;

  @Test
  void runCallsFunctionsOfBothStylesInTheTablesZone(@TempDir Path folder) throws Exception {
    Path jar = UdfJar.build(folder, Files.writeString(folder.resolve("Clock.java"), CLOCK));
    Path table = Files.writeString(folder.resolve("table.yaml"), TABLE);
    Files.writeString(
        Files.createDirectories(folder.resolve("raw/dt=2021-05-29")).resolve("posts.json"),
        """
        {"email":"ada@Example.org","text":"three short words","ms":1622246400000}
        {"email":"bo@example.net","text":"one","ms":1622246400000}
        """);

    assertThat(Speedy.run("run", "-f", table, "--once").expect(2).err())
        .contains("com.example.WordCount", "SPEEDY_UDF_PATH");
    assertThat(folder.resolve("table")).doesNotExist();

    try (Speedy run =
        Speedy.startWith(Map.of("SPEEDY_UDF_PATH", jar.toString()), "run", "-f", table, "--once")) {
      run.end().expect(0);
    }

    // Reading the table needs no jar.
    assertThat(Speedy.run("cat", "-f", table, "--period", "2021-05-29").expect(0).out())
        .isEqualTo(
            """
            {"domain":"example.org","words":3,"posted":"09:00","dt":"2021-05-29"}
            """);
  }
}
