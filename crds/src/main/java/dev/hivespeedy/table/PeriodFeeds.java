package dev.hivespeedy.table;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which source folders feed which period, and until when. A folder is named by its period.
 *
 * <p>Without event time, a folder feeds only its own period. With it, a folder also feeds earlier
 * periods, by {@code maxLag}, and later ones, by {@code maxLead}. With days and the defaults of 1d
 * and 1h, Tuesday gets rows from the folders of Monday, Tuesday and Wednesday.
 *
 * @param waitTime {@code lateFiles.wait}
 */
public record PeriodFeeds(
    PeriodCalendar calendar, @Nullable EventTime eventTime, Duration waitTime) {

  public static PeriodFeeds of(Table table) {
    return new PeriodFeeds(
        table.partitioning().calendar(),
        table.partitioning().eventTime(),
        table.lateFiles().waitTime());
  }

  /** The feeds of a build that began with this event time, which may lack {@code maxLead}. */
  public PeriodFeeds under(@Nullable EventTime ofBuild) {
    return new PeriodFeeds(calendar, ofBuild, waitTime);
  }

  /** The folders that can hold rows of the period, oldest first. Its own is among them. */
  public List<Period> foldersOf(Period period) {
    return Stream.of(earlierFoldersOf(period), List.of(period), laterFoldersOf(period))
        .flatMap(List::stream)
        .toList();
  }

  /** The folders that feed the period by {@code maxLead}, oldest first. */
  public List<Period> earlierFoldersOf(Period period) {
    if (eventTime == null) {
      return List.of();
    }
    return Stream.iterate(
            calendar.previous(period), folder -> feeds(folder, period), calendar::previous)
        .sorted()
        .toList();
  }

  /** The folders that feed the period by {@code maxLag}, oldest first. */
  public List<Period> laterFoldersOf(Period period) {
    return Stream.iterate(calendar.next(period), folder -> feeds(folder, period), calendar::next)
        .toList();
  }

  /** The periods that can get rows from the folder, oldest first. Its own is among them. */
  public List<Period> periodsFedBy(Period folder) {
    return Stream.concat(
            Stream.iterate(folder, period -> feeds(folder, period), calendar::previous),
            Stream.iterate(calendar.next(folder), period -> feeds(folder, period), calendar::next))
        .sorted()
        .toList();
  }

  private boolean feeds(Period folder, Period period) {
    if (eventTime == null || folder.equals(period)) {
      return folder.equals(period);
    }
    return period.compareTo(folder) < 0
        ? oldestTimeIn(folder).isBefore(period.end())
        : period.start().isBefore(endOfTimesIn(folder));
  }

  /** The oldest event time that a file of the folder may hold, on the table's wall clock. */
  public LocalDateTime oldestTimeIn(Period folder) {
    return eventTime == null ? folder.start() : folder.start().minus(eventTime.maxLag());
  }

  /**
   * The first event time that is too late for a file of the folder. The lead counts from the start
   * of the next period, so that an hour that the clock skips does not use it up.
   */
  public LocalDateTime endOfTimesIn(Period folder) {
    return eventTime != null && eventTime.allowsLead()
        ? calendar.next(folder).start().plus(Objects.requireNonNull(eventTime.maxLead()))
        : folder.end();
  }

  /**
   * The period whose end and wait apply to the folder's files when they feed {@code period}. A
   * later folder keeps its own, since it is still filling. An earlier one takes those of {@code
   * period}.
   */
  public static Period waitsWith(Period folder, Period period) {
    return folder.compareTo(period) > 0 ? folder : period;
  }

  /** From this moment on, the period must have the rows that the folder's files hold for it. */
  public Instant owedFrom(Period folder, Period period) {
    return calendar.end(waitsWith(folder, period)).plus(waitTime);
  }

  /** When the wait ends for the last folder that feeds the period. */
  public Instant lastWaitEnd(Period period) {
    List<Period> later = laterFoldersOf(period);
    return owedFrom(later.isEmpty() ? period : later.get(later.size() - 1), period);
  }

  /** A warning, if the folder of the first period may hold records of periods that are not ours. */
  public Optional<String> warningAboutRecordsBefore(Period first) {
    return Optional.of(periodsFedBy(first).get(0))
        .filter(oldest -> !oldest.equals(first))
        .map(
            oldest ->
                "Records of the periods before %s are counted, but are in no table of this pipeline's. If they should be, set startFrom to %s or before."
                    .formatted(first, oldest));
  }
}
