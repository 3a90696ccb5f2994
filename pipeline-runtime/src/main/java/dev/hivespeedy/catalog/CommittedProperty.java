package dev.hivespeedy.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hivespeedy.table.Period;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The table property that lists committed periods, for schedulers that watch only the catalog.
 *
 * @param period the newest period with a {@code _SUCCESS}; an older one may still lack it
 * @param periods the revision of each of the newest periods with a {@code _SUCCESS}
 */
public record CommittedProperty(
    int formatVersion, String period, int revision, NavigableMap<String, Integer> periods) {
  public static final String PROPERTY = "hivespeedy.committed";

  /** The prefix of the properties that mark commits in an Iceberg table. At least one is kept. */
  public static final String PENDING = "hivespeedy.pending.";

  /** This many periods fit into the 4,000 characters that older metastores allow a property. */
  private static final int MAX_PERIODS = 100;

  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** Returns the value {@code before} with this revision of the period added. */
  public static String with(@Nullable String before, Period period, int revision) {
    NavigableMap<String, Integer> periods = new TreeMap<>(periodsIn(before));
    periods.put(period.toString(), revision);
    while (periods.size() > MAX_PERIODS) {
      periods.pollFirstEntry();
    }
    Map.Entry<String, Integer> newest = periods.lastEntry();
    return JSON.valueToTree(new CommittedProperty(1, newest.getKey(), newest.getValue(), periods))
        .toString();
  }

  /** Treats a value that cannot be parsed as empty, so that it is overwritten. */
  private static Map<String, Integer> periodsIn(@Nullable String value) {
    try {
      CommittedProperty parsed =
          value == null ? null : JSON.readValue(value, CommittedProperty.class);
      return parsed == null || parsed.periods() == null ? Map.of() : parsed.periods();
    } catch (JsonProcessingException e) {
      return Map.of();
    }
  }
}
