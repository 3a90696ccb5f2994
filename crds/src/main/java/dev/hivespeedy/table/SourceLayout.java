package dev.hivespeedy.table;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says which raw files belong to which period. A folder belongs to the period in which its time
 * begins. That is also true for the folder of an hour that the clock skips, so that no file in it
 * is lost.
 */
public final class SourceLayout {
  private final Location root;
  private final String template;
  private final ZoneId zone;
  private final PeriodCalendar calendar;
  private final TimeTemplate folders;
  private final long depth;

  /**
   * Throws {@link IllegalArgumentException} if the template cannot tell periods apart.
   *
   * @param root the deepest folder of {@code source.location} that holds no pattern
   * @param template the rest of it, with its patterns in braces
   */
  SourceLayout(Location root, String template, ZoneId zone, PeriodCalendar calendar) {
    this.root = root;
    this.template = template.endsWith("/") ? template : template + "/";
    this.zone = zone;
    this.calendar = calendar;
    this.folders = TimeTemplate.of(this.template, calendar.grain());
    this.depth = folders.sample().chars().filter(c -> c == '/').count();
  }

  public Location root() {
    return root;
  }

  ZoneId zone() {
    return zone;
  }

  PeriodCalendar calendar() {
    return calendar;
  }

  TimeTemplate folders() {
    return folders;
  }

  /** The period's folders, oldest first, relative to the root. Each ends with a slash. */
  public List<String> prefixes(Period period) {
    // Near a change of the clocks, look a day further each way. No change has been larger.
    Instant start = calendar.start(period);
    Instant end = calendar.end(period);
    ZoneOffsetTransition change = zone.getRules().nextTransition(start.minus(2, ChronoUnit.DAYS));
    int margin =
        change != null && change.getInstant().isBefore(end.plus(2, ChronoUnit.DAYS)) ? 1 : 0;
    LocalDateTime first = folderAt(start).minusDays(margin);
    LocalDateTime last = folderAt(end).plusDays(margin);

    return Stream.iterate(first, time -> !time.isAfter(last), time -> time.plus(1, folders.unit()))
        .filter(time -> owner(time).equals(period))
        .map(folders::format)
        .toList();
  }

  /**
   * The period of the raw file {@code key}, relative to the root. Empty if the key is in no
   * period's folder, stands for a folder, or has a name below the folder that starts with _ or a
   * dot.
   */
  public Optional<Period> periodOf(String key) {
    int slash = -1;
    for (int level = 0; level < depth; level++) {
      slash = key.indexOf('/', slash + 1);
      if (slash < 0) {
        return Optional.empty();
      }
    }
    if (isFolderMarker(key) || key.indexOf("/_", slash) >= 0 || key.indexOf("/.", slash) >= 0) {
      return Optional.empty();
    }
    return folders.parse(key.substring(0, slash + 1)).map(this::owner);
  }

  /** Whether the key is an object that stands for a folder, as S3's console and EMR make them. */
  public static boolean isFolderMarker(String key) {
    return key.endsWith("/") || key.endsWith("_$folder$");
  }

  private LocalDateTime folderAt(Instant instant) {
    return LocalDateTime.ofInstant(instant, zone).truncatedTo(folders.unit());
  }

  private Period owner(LocalDateTime folder) {
    return calendar.periodAt(PeriodCalendar.firstInstant(folder, zone));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof SourceLayout that
        && root.equals(that.root)
        && template.equals(that.template)
        && zone.equals(that.zone)
        && calendar.equals(that.calendar);
  }

  @Override
  public int hashCode() {
    return Objects.hash(root, template, zone, calendar);
  }

  @Override
  public String toString() {
    return root.describe(template);
  }
}
