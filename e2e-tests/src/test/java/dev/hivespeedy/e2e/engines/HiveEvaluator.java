package dev.hivespeedy.e2e.engines;

import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Hive 4.1's type checker and evaluator alone, which take a few milliseconds an expression. */
public final class HiveEvaluator implements AutoCloseable {
  private final Driver driver;

  /** Starts it with the zone of its time functions. It converts all types that Hive 2 did. */
  public HiveEvaluator(ZoneId zone) {
    driver =
        new Driver(
            new Program("hive-4.1", "HiveEvaluator", 17),
            Driver.newFolder("hive-evaluator"),
            Map.of(
                "user.language", "en",
                "user.country", "US",
                "hive.local.time.zone", zone.getId(),
                "hive.strict.checks.type.safety", "false",
                "hive.strict.timestamp.conversion", "false"));
  }

  /** Adds a column, with a constant expression for each row. */
  public void addColumn(String name, String type, List<String> cells) {
    driver.ask(Stream.concat(Stream.of("column", name, type), cells.stream()).toList());
  }

  /**
   * Gives for each expression its type, and then its value in each row. An Exception stands in
   * place of the type if Hive refuses the expression, and in place of a value if it fails.
   */
  public List<List<Object>> evaluate(List<String> expressions) {
    return driver.ask(Stream.concat(Stream.of("evaluate"), expressions.stream()).toList());
  }

  @Override
  public void close() {
    driver.close();
  }
}
