package dev.hivespeedy.catalog;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodCalendar;
import dev.hivespeedy.table.TimeColumn;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;

/**
 * Infers which partition keys of an existing table name the period, and with which patterns.
 *
 * @param samples the values of some of the table's partitions
 */
public record TimeKeys(
    PeriodCalendar calendar, List<CatalogField> keys, List<List<String>> samples) {
  private static final List<String> DAY_PATTERNS =
      List.of("yyyy-MM-dd", "yyyyMMdd", "yyyy/MM/dd", "yyyy_MM_dd", "yyyy.MM.dd");
  private static final List<String> HOUR_PATTERNS =
      List.of("yyyy-MM-dd-HH", "yyyyMMddHH", "yyyy-MM-dd'T'HH", "yyyy/MM/dd/HH");
  private static final String HOUR_NAME = "h|hh|(.*_)?(hr|hour)(_.*)?";
  private static final String DAY_NAME = "d|(.*_)?(dt|ds|date|day|ymd)(_.*)?|.*date(int|key)?";
  private static final String THREE_NAMES = "(.*_)?(y|yr|yyyy|year)/.*/.*";

  /** Returns the common patterns that match the most samples, or empty if none fits. */
  public Optional<List<TimeColumn>> guess() {
    boolean hasEvidence = !samples.isEmpty() || isNamedAsATime();
    return candidates()
        .filter(time -> hasEvidence && suitsTypes(time) && suitsSamples(time))
        .min(Comparator.comparingLong(time -> -matches(time)));
  }

  /**
   * Tells whether several patterns fit equally well. For example, {@code month=11/day=29} does not
   * show whether 1 May is 5/1 or 05/01.
   */
  public boolean isAmbiguous() {
    long best = guess().map(this::matches).orElse(0L);
    return best > 0
        && candidates().filter(time -> suitsTypes(time) && matches(time) == best).count() > 1;
  }

  private boolean isNamedAsATime() {
    return !keys.isEmpty()
        && (keys.get(0).name().matches(DAY_NAME)
            || keys.get(0).type().equals("date")
            || names(3).matches(THREE_NAMES));
  }

  /**
   * Lists the patterns to try, the most likely first. An hour either has its own key after the
   * day's keys, or shares a single key with the day.
   */
  private Stream<List<TimeColumn>> candidates() {
    if (calendar.grain() == Grain.DAY) {
      return days();
    }
    Stream<List<TimeColumn>> inOne =
        keys.isEmpty() ? Stream.empty() : HOUR_PATTERNS.stream().map(this::columns);
    return Stream.concat(days().flatMap(this::withHour), inOne);
  }

  private Stream<List<TimeColumn>> withHour(List<TimeColumn> day) {
    if (keys.size() <= day.size() || !keys.get(day.size()).name().matches(HOUR_NAME)) {
      return Stream.empty();
    }
    CatalogField hour = keys.get(day.size());
    return (hour.isInteger() ? Stream.of("H", "HH") : Stream.of("HH", "H"))
        .map(pattern -> ListUtils.union(day, List.of(new TimeColumn(hour.name(), pattern))));
  }

  /** Lists the patterns for a day. Integer keys try unpadded numbers first, as Hive writes them. */
  private Stream<List<TimeColumn>> days() {
    if (names(3).matches(THREE_NAMES)) {
      List<TimeColumn> padded = columns("yyyy", "MM", "dd");
      List<TimeColumn> bare = columns("yyyy", "M", "d");
      return keys.get(1).isInteger() ? Stream.of(bare, padded) : Stream.of(padded, bare);
    }
    return keys.isEmpty() ? Stream.empty() : DAY_PATTERNS.stream().map(this::columns);
  }

  /** Tells whether the patterns produce values that readers can parse as the keys' types. */
  boolean suitsTypes(List<TimeColumn> time) {
    Period someDay = calendar.periodAt(Instant.parse("2021-11-29T12:00:00Z"));
    List<String> values = partitioning(time).timeValues(someDay);
    return IntStream.range(0, time.size()).allMatch(i -> holds(keys.get(i), values.get(i)));
  }

  private static boolean holds(CatalogField key, String value) {
    if (key.isInteger()) {
      return value.matches("\\d+");
    }
    return key.type().equals("date")
        ? value.equals("2021-11-29")
        : key.type().matches("string|(var)?char.*");
  }

  /** Tells whether any sample matches. One is enough, because old tables have stray partitions. */
  boolean suitsSamples(List<TimeColumn> time) {
    return samples.isEmpty() || matches(time) > 0;
  }

  private long matches(List<TimeColumn> time) {
    return samples.stream()
        .map(values -> values.subList(0, time.size()))
        .distinct()
        .filter(partitioning(time)::namesAPeriod)
        .count();
  }

  private Partitioning partitioning(List<TimeColumn> time) {
    return Partitioning.byTime(calendar, time);
  }

  private List<TimeColumn> columns(String... patterns) {
    return IntStream.range(0, patterns.length)
        .mapToObj(i -> new TimeColumn(keys.get(i).name(), patterns[i]))
        .toList();
  }

  private String names(int count) {
    return keys.stream().limit(count).map(CatalogField::name).collect(Collectors.joining("/"));
  }
}
