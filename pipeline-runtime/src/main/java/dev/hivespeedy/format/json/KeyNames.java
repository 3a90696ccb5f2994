package dev.hivespeedy.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The keys that sample records have, from which to suggest one for a path that finds nothing. */
public final class KeyNames {
  private static final int SUGGESTIONS = 3;
  private static final int MOST_SLIPS = 2;
  private static final int MOST_PATHS = 5_000;
  private static final int LONGEST_PATH = 200;
  private static final JsonFactory JSON =
      JsonFactory.builder().enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS).build();

  private final Set<String> paths = new HashSet<>();

  /** Adds the paths to the scalars of one record, outside its arrays. */
  public void addRecord(byte[] json, int offset, int length) {
    try (JsonParser parser = JSON.createParser(json, offset, length)) {
      parser.nextToken();
      addMembers(parser, "");
    } catch (IOException e) {
      // Jackson is stricter than our scanner in a few things. The keys up to there will do.
    }
  }

  private void addMembers(JsonParser parser, String prefix) throws IOException {
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      if (parser.nextToken() == JsonToken.START_OBJECT && prefix.length() < LONGEST_PATH) {
        addMembers(parser, prefix + key + ".");
      } else {
        parser.skipChildren();
        add(prefix + key);
      }
    }
  }

  public void add(String path) {
    if (path.length() <= LONGEST_PATH && paths.size() < MOST_PATHS) {
      paths.add(path);
    }
  }

  /** The few paths that are most like this one, the nearest first. */
  public List<String> nearest(List<String> keys) {
    String wanted = String.join(".", keys).toLowerCase(Locale.ROOT);
    Map<String, Integer> distances = new HashMap<>();
    paths.forEach(path -> distances.put(path, distance(wanted, path.toLowerCase(Locale.ROOT))));
    return distances.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry::getKey))
        .limit(SUGGESTIONS)
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Like {@link #nearest}, for a hint that is stored below the table. A key may itself be data,
   * such as an address. So this gives only the paths whose last name is one of these keys but for a
   * slip, and writes {@code *} for each other name that is not.
   */
  public List<String> lookalikes(List<String> keys) {
    List<String> wanted = List.of(String.join(".", keys).split("\\.", -1));
    var masked = new KeyNames();
    paths.stream()
        .map(
            path ->
                Stream.of(path.split("\\.", -1))
                    .map(name -> wanted.stream().anyMatch(key -> isSlipOf(key, name)) ? name : "*")
                    .collect(Collectors.joining(".")))
        .filter(path -> !lastName(path).equals("*"))
        .forEach(path -> masked.add(path.replaceAll("(\\*\\.)+", "*.")));
    return masked.nearest(keys);
  }

  private static boolean isSlipOf(String key, String name) {
    var edits = new LevenshteinDistance(Math.min(MOST_SLIPS, key.length() / 3));
    return edits.apply(key.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT)) >= 0;
  }

  /** The right key at another level, as {@code device.os} is for {@code os}, is one edit away. */
  private static int distance(String a, String b) {
    LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
    return Math.min(edits.apply(a, b), 1 + edits.apply(lastName(a), lastName(b)));
  }

  private static String lastName(String path) {
    return path.substring(path.lastIndexOf('.') + 1);
  }
}
