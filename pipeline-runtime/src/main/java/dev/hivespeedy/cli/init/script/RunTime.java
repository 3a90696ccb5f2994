package dev.hivespeedy.cli.init.script;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Gives values to the variables and macros that stand for the time for which a job runs. */
public final class RunTime {
  /** Stands in for a time that is not given. Its parts all differ, and show any padding. */
  public static final LocalDateTime EXAMPLE = LocalDateTime.of(2021, 5, 9, 7, 0);

  /** The patterns of variables by their names. The first that matches counts. */
  private static final List<Map.Entry<String, String>> NAMES =
      List.of(
          Map.entry("y|yr|yyyy|(.*_)?year", "yyyy"),
          Map.entry("m|mm|(.*_)?month", "MM"),
          Map.entry("dd", "dd"),
          Map.entry("h|hh|(.*_)?(hr|hour)", "HH"),
          Map.entry(".*(nodash|ymd|yyyymmdd|dateint)", "yyyyMMdd"),
          Map.entry("d|(.*[_.])?(dt|ds|day|today|yesterday)(_.*)?|.*date(_.*)?", "yyyy-MM-dd"));

  private static final Pattern DAY_MACRO =
      Pattern.compile("(?:(yesterday|prev)_|(tomorrow|next)_)?ds(_nodash)?");
  private static final Pattern SHIFTED_DAY =
      Pattern.compile("macros\\.ds_add\\(ds,(-?\\d{1,4})\\)");
  private static final Pattern FORMATTED =
      Pattern.compile(
          "(?:execution_date|logical_date|data_interval_start)"
              + "(?:\\|ds(_nodash)?|\\.strftime\\(['\"]((?:%[YmdH]|[-/_.]){1,20})['\"]\\))");

  private RunTime() {}

  /**
   * Gives an example for a variable, if its name is that of a time.
   *
   * @param afterMonth whether a variable for the month has come before, so that "day" is a number
   */
  static Optional<String> exampleFor(String name, boolean afterMonth) {
    String lower = name.toLowerCase(Locale.ROOT);
    String meant = afterMonth && lower.matches("d|(.*_)?day") ? "dd" : lower;
    return NAMES.stream()
        .filter(entry -> meant.matches(entry.getKey()))
        .findFirst()
        .map(entry -> format(EXAMPLE, entry.getValue()));
  }

  /** Gives the value of one of Airflow's macros, which is written without blanks. */
  static Optional<String> ofMacro(String macro, LocalDate day) {
    LocalDateTime time = day.atTime(EXAMPLE.toLocalTime());
    Matcher match = DAY_MACRO.matcher(macro);
    if (match.matches()) {
      int days = match.group(1) != null ? -1 : match.group(2) != null ? 1 : 0;
      return Optional.of(formatDay(time.plusDays(days), match.group(3) == null));
    }
    if (match.usePattern(SHIFTED_DAY).matches()) {
      return Optional.of(formatDay(time.plusDays(Integer.parseInt(match.group(1))), true));
    }
    if (!match.usePattern(FORMATTED).matches()) {
      return Optional.empty();
    }
    return Optional.of(
        match.group(2) == null
            ? formatDay(time, match.group(1) == null)
            : format(
                time,
                StringUtils.replaceEach(
                    match.group(2),
                    new String[] {"%Y", "%m", "%d", "%H"},
                    new String[] {"yyyy", "MM", "dd", "HH"})));
  }

  private static String formatDay(LocalDateTime time, boolean withDashes) {
    return format(time, withDashes ? "yyyy-MM-dd" : "yyyyMMdd");
  }

  public static String format(LocalDateTime time, String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(time);
  }
}
