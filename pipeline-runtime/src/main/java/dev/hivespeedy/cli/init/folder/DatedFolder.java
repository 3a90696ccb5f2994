package dev.hivespeedy.cli.init.folder;

import dev.hivespeedy.api.Grain;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The date found in a raw file's path, and the {@code source.location} that it suggests.
 *
 * @param template the folder with its date replaced by patterns in braces
 * @param start the folder's time, which is midnight unless the template has the hour
 */
public record DatedFolder(String template, LocalDateTime start) {
  private static final String HOUR = "([01]\\d|2[0-3])";
  private static final Pattern DAY =
      Pattern.compile(
          "(?<!\\d)((?:19|20)\\d\\d)([-_./]?|/[a-z]+=)(0[1-9]|1[0-2])([-_./]?|/[a-z]+=)(0[1-9]|[12]\\d|3[01])(?=(?:"
              + HOUR
              + "|(?!\\d)[^/]*)/)");
  private static final Pattern HOUR_IN_SAME_FOLDER = Pattern.compile("([-_.T]?)" + HOUR + "/");
  private static final Pattern HOUR_IN_NEXT_FOLDER =
      Pattern.compile("([^/]*/(?:[A-Za-z_]+=)?)" + HOUR + "/");

  /**
   * Uses the last date in the path's folders, or returns empty if there is none. For a daily table
   * the template ends at the day's folder, so that a sweep needs only one listing.
   */
  public static Optional<DatedFolder> of(String file, Grain grain) {
    return DAY.matcher(file)
        .results()
        .reduce((earlier, later) -> later)
        .flatMap(date -> of(file, date, grain));
  }

  private static Optional<DatedFolder> of(String file, MatchResult date, Grain grain) {
    String pattern = "{yyyy}%s{MM}%s{dd}".formatted(date.group(2), date.group(4));
    String upToDay = file.substring(0, date.start()) + pattern.replaceAll("}([-_./]?)\\{", "$1");
    String rest = file.substring(date.end());
    LocalDate day;
    try {
      day = LocalDate.parse(date.group(1) + "-" + date.group(3) + "-" + date.group(5));
    } catch (DateTimeException e) {
      return Optional.empty();
    }
    Matcher hour = HOUR_IN_SAME_FOLDER.matcher(rest);
    boolean hasHour =
        hour.lookingAt()
            || (grain == Grain.HOUR && hour.usePattern(HOUR_IN_NEXT_FOLDER).lookingAt());
    return Optional.of(
        hasHour
            ? new DatedFolder(
                upToDay + hour.group(1) + "{HH}/", day.atTime(Integer.parseInt(hour.group(2)), 0))
            : new DatedFolder(
                upToDay + rest.substring(0, rest.indexOf('/') + 1), day.atStartOfDay()));
  }

  public boolean namesHour() {
    return template.endsWith("{HH}/");
  }
}
