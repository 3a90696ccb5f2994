package dev.hivespeedy.commit.server;

import dev.hivespeedy.ledger.model.FirstSuccess;
import dev.hivespeedy.status.DisplayText;
import dev.hivespeedy.status.PeriodReport;
import dev.hivespeedy.table.Durations;
import dev.hivespeedy.table.Objective;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Each period's latency against the objective, in the units of the page's SVG. Pure.
 *
 * @param objectiveY where the objective's line runs
 */
record Chart(
    List<Bar> bars, List<Tick> ticks, List<Tick> labels, int objectiveY, String objective) {
  private static final int LEFT = 64;
  private static final int WIDTH = 1000;
  private static final int BASE = 180;
  private static final int HEIGHT = 160;
  private static final int WIDEST_SLOT = 64;
  private static final int LABEL_WIDTH = 100;

  /**
   * The chart is at most this many objectives high, so that one very late period does not flatten
   * the others.
   */
  private static final int MOST_OBJECTIVES = 3;

  /** How a period fared. The words are the page's style classes. */
  enum Rating {
    MET,
    MISSED,
    /** Not held to the objective. */
    BACKFILL
  }

  /**
   * The lower part of a bar is the wait for late files.
   *
   * @param isCut it is higher than the chart
   */
  record Bar(
      String period,
      Rating verdict,
      String title,
      int x,
      int middle,
      int width,
      int y,
      int height,
      int waitY,
      int waitHeight,
      boolean isCut) {}

  /** A label on an axis. */
  record Tick(int at, String text) {}

  /** Charts those of the periods that are committed. The periods come oldest first. */
  static Chart of(List<PeriodReport> periods, Objective objective, Period firstOnTime) {
    List<PeriodReport> committed =
        periods.stream().filter(report -> report.committed().isPresent()).toList();
    Duration worst =
        committed.stream()
            .filter(report -> report.period().compareTo(firstOnTime) >= 0)
            .flatMap(report -> report.latency(objective.calendar()).stream())
            .max(Comparator.naturalOrder())
            .orElse(Duration.ZERO);
    Duration half = objective.latency().dividedBy(2);
    long halves = Math.max(3, Math.min(2 * MOST_OBJECTIVES, worst.dividedBy(half) + 1));
    var scale = new Scale(objective, firstOnTime, half.multipliedBy(halves));
    int slot = Math.min(WIDEST_SLOT, WIDTH / Math.max(1, committed.size()));
    List<Bar> bars =
        IntStream.range(0, committed.size())
            .mapToObj(i -> scale.bar(committed.get(i), LEFT + i * slot, slot))
            .toList();
    return new Chart(
        bars,
        LongStream.rangeClosed(0, halves)
            .mapToObj(half::multipliedBy)
            .map(latency -> new Tick(scale.y(latency), Durations.format(latency)))
            .toList(),
        labels(bars, LABEL_WIDTH / slot + 1),
        scale.y(objective.latency()),
        Durations.format(objective.latency()));
  }

  /** Labels every so many bars, counted from the newest, which always has a label. */
  private static List<Tick> labels(List<Bar> bars, int every) {
    return IntStream.range(0, bars.size())
        .filter(i -> (bars.size() - 1 - i) % every == 0)
        .mapToObj(i -> new Tick(bars.get(i).middle(), bars.get(i).period()))
        .toList();
  }

  private record Scale(Objective objective, Period firstOnTime, Duration top) {
    int y(Duration latency) {
      double share = Math.max(0, Math.min(1, (double) latency.toMillis() / top.toMillis()));
      return BASE - (int) Math.round(share * HEIGHT);
    }

    Bar bar(PeriodReport report, int x, int slot) {
      FirstSuccess first = report.committed().orElseThrow().first();
      Instant end = objective.calendar().end(report.period());
      Duration latency = first.latency(end);
      int gap = Math.max(1, slot / 8);
      int waitY = y(first.waitTime());
      // The time after the wait is normally seconds. Two units of height keep it visible.
      int y = Math.min(y(latency), waitY - 2);
      return new Bar(
          report.period().toString(),
          verdict(report.period(), latency),
          "%s: %s, of which %s after the wait"
              .formatted(
                  report.period(),
                  DisplayText.duration(latency),
                  DisplayText.duration(first.afterWait(end))),
          x + gap,
          x + slot / 2,
          slot - 2 * gap,
          y,
          waitY - y,
          waitY,
          BASE - waitY,
          latency.compareTo(top) > 0);
    }

    private Rating verdict(Period period, Duration latency) {
      if (period.compareTo(firstOnTime) < 0) {
        return Rating.BACKFILL;
      }
      return latency.compareTo(objective.latency()) > 0 ? Rating.MISSED : Rating.MET;
    }
  }
}
