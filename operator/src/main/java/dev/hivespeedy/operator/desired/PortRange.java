package dev.hivespeedy.operator.desired;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The TCP ports from {@code first} to {@code last}, both included. */
public record PortRange(int first, int last) {
  private static final int HIGHEST = 65_535;
  private static final Pattern RANGE = Pattern.compile("(\\d{1,5})(?:\\s*-\\s*(\\d{1,5}))?");

  public static PortRange of(int port) {
    return new PortRange(port, port);
  }

  /** Parses a Flink option such as {@code 9249,9250-9260}. Only fixed ports are kept. */
  static List<PortRange> parse(String option) {
    return Stream.of(option.split(","))
        .map(part -> RANGE.matcher(part.strip()))
        .filter(Matcher::matches)
        .map(
            range ->
                new PortRange(
                    Integer.parseInt(range.group(1)),
                    Integer.parseInt(range.group(range.group(2) == null ? 1 : 2))))
        .filter(PortRange::isValid)
        .toList();
  }

  public boolean isValid() {
    return 0 < first && first <= last && last <= HIGHEST;
  }

  public boolean contains(PortRange other) {
    return first <= other.first && other.last <= last;
  }
}
