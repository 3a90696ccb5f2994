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
 * The table property for schedulers that watch only the catalog.
 *
 * @param period the newest that has had its {@code _SUCCESS}; an older one may still have none
 * @param periods the revision of each of the newest such periods
 */
public record CommittedProperty(
    int formatVersion, String period, int revision, NavigableMap<String, Integer> periods) {
  public static final String PROPERTY = "hivespeedy.committed";

  /** How the properties begin by which an Iceberg table tells of commits. It keeps at least one. */
  public static final String PENDING = "hivespeedy.pending.";

  /** They fit the 4,000 characters that older metastore schemas give a property. */
  private static final int MOST_PERIODS = 100;

  private static final ObjectMapper JSON =
      new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  /** The property's value once it also tells of this revision. */
  public static String with(@Nullable String before, Period period, int revision) {
    NavigableMap<String, Integer> periods = new TreeMap<>(periodsIn(before));
    periods.put(period.toString(), revision);
    while (periods.size() > MOST_PERIODS) {
      periods.pollFirstEntry();
    }
    Map.Entry<String, Integer> newest = periods.lastEntry();
    return JSON.valueToTree(new CommittedProperty(1, newest.getKey(), newest.getValue(), periods))
        .toString();
  }

  /** What cannot be read is written anew. */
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
