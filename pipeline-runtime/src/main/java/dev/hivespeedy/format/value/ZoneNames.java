package dev.hivespeedy.format.value;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Finds the offset that a zone's name in a timestamp stands for. The JDK would map {@code EST} to
 * New York, and so read it as EDT in summer, and would pick one of the three meanings of {@code
 * IST}. All times here are on a wall clock, in seconds from 1970.
 */
final class ZoneNames {
  /** Abbreviations with one usual meaning. BST, IST, CST, AST and GST each have several. */
  private static final Map<String, ZoneOffset> ABBREVIATIONS =
      byName(
          """
          -10:00 HST
          -09:00 HDT AKST
          -08:00 AKDT PST
          -07:00 PDT MST
          -06:00 MDT
          -05:00 CDT EST
          -04:00 EDT
          -03:30 NST
          -03:00 ADT ART BRT
          -02:30 NDT
          +00:00 Z UT UTC GMT WET
          +01:00 WEST CET MET WAT
          +02:00 CEST MEST EET CAT SAST
          +03:00 EEST EAT IDT MSK TRT
          +05:00 PKT
          +05:45 NPT
          +07:00 ICT WIB
          +08:00 AWST HKT MYT PHT SGT WITA
          +09:00 JST KST WIT
          +09:30 ACST
          +10:00 AEST CHST
          +10:30 ACDT
          +11:00 AEDT
          +12:00 NZST
          +13:00 NZDT
          """);

  private static final DateTimeFormatter SHORT_NAME = DateTimeFormatter.ofPattern("z", Locale.US);
  private static final DateTimeFormatter LONG_NAME = DateTimeFormatter.ofPattern("zzzz", Locale.US);
  private static final Pattern WORD = Pattern.compile("[A-Z]{2,}");
  private static final Pattern OFFSET_ID = Pattern.compile("Z|UTC?|(UTC?|GMT)?[+-].*");
  private static final int SECONDS_PER_HOUR = 3600;

  private ZoneNames() {}

  private static Map<String, ZoneOffset> byName(String table) {
    Map<String, ZoneOffset> offsets = new HashMap<>();
    for (String line : table.lines().toList()) {
      List<String> words = List.of(line.split(" "));
      words.stream().skip(1).forEach(name -> offsets.put(name, ZoneOffset.of(words.get(0))));
    }
    return Map.copyOf(offsets);
  }

  /** The offset of an abbreviation, in seconds. */
  static int offsetOf(String abbreviation, long time, ZoneId tableZone) throws UnfitValueException {
    return offsetOfAny(List.of(abbreviation.toUpperCase(Locale.ROOT)), time, tableZone);
  }

  /** The offset, in seconds, of a text in which a pattern has found the zone {@code parsed}. */
  static int offsetIn(String text, ZoneId parsed, long time, ZoneId tableZone)
      throws UnfitValueException {
    String upper = text.toUpperCase(Locale.ROOT);
    String id = parsed.getId().toUpperCase(Locale.ROOT);
    if (OFFSET_ID.matcher(id).matches() || (upper.contains(id) && !ABBREVIATIONS.containsKey(id))) {
      return local(time).atZone(parsed).getOffset().getTotalSeconds();
    }
    if (upper.contains(" TIME")) {
      return offsetOfLongName(upper, parsed, time);
    }
    return offsetOfAny(
        WORD.matcher(upper).results().map(MatchResult::group).toList(), time, tableZone);
  }

  /**
   * Gives the offset of a word that names a zone. The names of the table's own zone come first: for
   * a table in Havana, CDT is not Chicago's.
   */
  private static int offsetOfAny(List<String> words, long time, ZoneId tableZone)
      throws UnfitValueException {
    ZoneOffset usual = null;
    for (String word : words) {
      usual = ABBREVIATIONS.getOrDefault(word, usual);
    }
    if (ZoneOffset.UTC.equals(usual)) {
      return 0;
    }
    ZoneOffset offset = offsetNamed(words::contains, SHORT_NAME, tableZone, time).orElse(usual);
    if (offset == null) {
      throw new UnfitValueException(
          "its zone's abbreviation is unknown or has several meanings, and is not that of"
              + " partitioning.timeZone at that time");
    }
    return offset.getTotalSeconds();
  }

  /** "Eastern Standard Time" is five hours behind UTC in summer too. */
  private static int offsetOfLongName(String text, ZoneId zone, long time) {
    Optional<ZoneOffset> inSeason = offsetNamed(text::contains, LONG_NAME, zone, time);
    if (inSeason.isPresent()) {
      return inSeason.get().getTotalSeconds();
    }
    ZonedDateTime zoned = local(time).atZone(zone);
    int standard = zone.getRules().getStandardOffset(zoned.toInstant()).getTotalSeconds();
    if (text.contains("DAYLIGHT") || text.contains("SUMMER")) {
      return standard + SECONDS_PER_HOUR;
    }
    return text.contains("STANDARD") || text.contains("MEAN")
        ? standard
        : zoned.getOffset().getTotalSeconds();
  }

  /** The zone's offset, if it has such a name then. A time that the clock repeats has two names. */
  private static Optional<ZoneOffset> offsetNamed(
      Predicate<String> isName, DateTimeFormatter name, ZoneId zone, long time) {
    LocalDateTime local = local(time);
    for (ZoneOffset offset : zone.getRules().getValidOffsets(local)) {
      if (isName.test(
          name.format(ZonedDateTime.ofStrict(local, offset, zone)).toUpperCase(Locale.ROOT))) {
        return Optional.of(offset);
      }
    }
    return Optional.empty();
  }

  private static LocalDateTime local(long time) {
    return LocalDateTime.ofEpochSecond(time, 0, ZoneOffset.UTC);
  }
}
