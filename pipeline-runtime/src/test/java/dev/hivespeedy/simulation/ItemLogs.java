package dev.hivespeedy.simulation;

import static dev.hivespeedy.simulation.TransformStep.EXPLODE;
import static dev.hivespeedy.simulation.TransformStep.FILTER;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.simulation.RawLogs.Kind;
import dev.hivespeedy.simulation.RawLogs.Row;
import dev.hivespeedy.simulation.RawLogs.Version;
import dev.hivespeedy.table.Period;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.random.RandomGenerator;

/**
 * Makes up the records of a {@link TransformedTable}'s raw files, and remembers them for the {@link
 * TransformOracle}.
 *
 * <p>A file has the same rows as it would have for a plain table. They pass every filter and have
 * no key, so the table shows which files it holds, and shows a file that was read twice. Other
 * items are mixed in, which a step may drop. A {@link Kind#REDUNDANT} file has only those.
 */
final class ItemLogs {
  /** A filter drops one of the colors below this number. */
  static final int COLORS = 3;

  /** So few that most items have a twin. */
  private static final int KEYS = 5;

  /** Why an item that passes the filter is a reject. */
  enum Flaw {
    NONE,
    OVERFLOW,
    FAILED_CHECK,
    NO_TIME
  }

  /** Why all items of a record are rejects. */
  enum Damage {
    NONE,
    /**
     * An int column has a text, which the ingest job refuses, or 1.5, which the convert job does.
     */
    BAD_COLUMN,
    /** The line is not JSON, and has no items. */
    MALFORMED,
    /** A number stands where the array of items should be. */
    NOT_AN_ARRAY
  }

  /**
   * One row to be.
   *
   * @param time null if the item has none, or the table has no event time
   * @param id the de-duplication key, or null
   * @param color null fails every filter
   */
  record Item(Row row, LocalDateTime time, String id, Integer color, Flaw flaw) {}

  /** Unless the table explodes them, an undamaged record has just one item. */
  record RawRecord(List<Item> items, Damage damage) {}

  private final Variant variant;
  private final RandomGenerator random;
  private final Map<Version, List<RawRecord>> records = new HashMap<>();

  ItemLogs(Variant variant, RandomGenerator random) {
    this.variant = variant;
    this.random = random;
  }

  List<RawRecord> recordsOf(Version version) {
    return records.get(version);
  }

  /** Makes up a file in the folder of this period, and gives its lines. */
  List<byte[]> write(Version version, Period folder) {
    List<RawRecord> file = new Draft(version, folder).records();
    records.put(version, file);
    return file.stream().map(it -> (json(version, it) + "\n").getBytes(UTF_8)).toList();
  }

  private String json(Version version, RawRecord record) {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("version", version.number());
    if (record.damage() != Damage.BAD_COLUMN) {
      json.put("n", 7);
    } else if (random.nextBoolean()) {
      json.put("n", "x");
    } else {
      json.put("n", 1.5);
    }
    if (record.damage() == Damage.MALFORMED) {
      return "{\"n\":}";
    } else if (record.damage() == Damage.NOT_AN_ARRAY) {
      json.put("items", 7);
    } else if (variant.has(EXPLODE)) {
      ArrayNode items = json.putArray("items");
      record.items().forEach(item -> fill(items.addObject(), item));
    } else {
      fill(json.putObject("item"), record.items().get(0));
    }
    return json.toString();
  }

  private void fill(ObjectNode json, Item item) {
    Row row = item.row();
    if (variant.computes()) {
      json.put("place", row.index()).put("action", row.action());
      // The key is computed in upper case, so both spellings are twins.
      json.put(
          "id",
          item.id() == null || random.nextBoolean() ? item.id() : item.id().replace('k', 'K'));
    } else {
      json.put("row", row.toString()).put("partition", "a" + row.action()).put("id", item.id());
    }
    json.put("color", item.color()).put("weight", item.flaw() == Flaw.OVERFLOW ? 1000 : 1);
    if (item.flaw() == Flaw.FAILED_CHECK) {
      json.put("quantity", 0);
    } else if (random.nextBoolean()) {
      json.put("quantity", 1); // Otherwise the check is NULL, which passes too.
    }
    if (item.time() != null) {
      json.put("seconds", item.time().toEpochSecond(ZoneOffset.UTC));
    }
  }

  /** One file while it is being made up. */
  private final class Draft {
    private final Version version;
    private final Period folder;

    /** For each period that the file feeds, the index of its first row there. */
    private final List<Integer> firstIndexes = new ArrayList<>(List.of(0));

    private int extras;

    Draft(Version version, Period folder) {
      this.version = version;
      this.folder = folder;
      if (variant.eventTime) {
        firstIndexes.add(Row.SPILL);
      }
      if (version.lead()) {
        firstIndexes.add(Row.LEAD);
      }
    }

    List<RawRecord> records() {
      List<Item> items = new ArrayList<>();
      for (int index : firstIndexes) {
        items.add(version.kind() == Kind.REDUNDANT ? twin(index, Flaw.NONE) : lasting(index));
      }
      for (int index = 1; index < version.rows(); index++) {
        items.add(lasting(index));
      }
      for (int count = random.nextInt(5); count > 0; count--) {
        items.add(twin(any(firstIndexes), Flaw.NONE));
      }
      if (variant.has(FILTER) && random.nextBoolean()) {
        items.add(colorless());
      }
      List<RawRecord> file = new ArrayList<>();
      if (version.kind() == Kind.WITH_REJECTS) {
        items.add(twin(any(firstIndexes), any(possibleFlaws())));
        file.addAll(
            grouped(
                List.of(twin(0, Flaw.NONE), twin(any(firstIndexes), Flaw.NONE)),
                Damage.BAD_COLUMN));
        if (random.nextBoolean()) {
          boolean notAnArray = variant.has(EXPLODE) && random.nextBoolean();
          file.add(new RawRecord(List.of(), notAnArray ? Damage.NOT_AN_ARRAY : Damage.MALFORMED));
        }
      }
      if (variant.has(EXPLODE) && random.nextBoolean()) {
        file.add(new RawRecord(List.of(), Damage.NONE));
      }
      file.addAll(grouped(shuffled(items), Damage.NONE));
      return shuffled(file);
    }

    /** An item that no step drops. */
    private Item lasting(int index) {
      boolean floods = version.kind() == Kind.FLOOD && index < version.rows();
      var row = new Row(version.number(), index, floods ? index : random.nextInt(2));
      return new Item(row, timeOf(index), null, COLORS, Flaw.NONE);
    }

    /** An item in the period of this index, with a key that others have too. */
    private Item twin(int firstIndex, Flaw flaw) {
      int index = flaw == Flaw.NO_TIME ? 0 : firstIndex;
      return new Item(
          extraRow(index, random.nextInt(2)),
          flaw == Flaw.NO_TIME ? null : timeOf(index),
          "k" + random.nextInt(KEYS),
          random.nextInt(COLORS + 1),
          flaw);
    }

    /** The filter drops this item before its flaw or its partition, one too many, can matter. */
    private Item colorless() {
      Flaw flaw = any(possibleFlaws());
      int index = flaw == Flaw.NO_TIME ? 0 : any(firstIndexes);
      Row row = extraRow(index, World.MAX_PARTITIONS + version.number());
      return new Item(row, flaw == Flaw.NO_TIME ? null : timeOf(index), "k0", null, flaw);
    }

    private Row extraRow(int firstIndex, int action) {
      return new Row(version.number(), firstIndex + Row.INDEXES * ++extras, action);
    }

    private LocalDateTime timeOf(int index) {
      if (!variant.eventTime) {
        return null;
      }
      return switch (index) {
        case Row.SPILL -> folder.start().minusMinutes(1);
        case Row.LEAD -> folder.end();
        default -> folder.start();
      };
    }
  }

  private List<Flaw> possibleFlaws() {
    List<Flaw> flaws = new ArrayList<>(List.of(Flaw.OVERFLOW));
    if (variant.has(FILTER)) {
      flaws.add(Flaw.FAILED_CHECK);
    }
    if (variant.eventTime) {
      flaws.add(Flaw.NO_TIME);
    }
    return flaws;
  }

  private List<RawRecord> grouped(List<Item> items, Damage damage) {
    List<RawRecord> groups = new ArrayList<>();
    int from = 0;
    while (from < items.size()) {
      int to = Math.min(items.size(), from + (variant.has(EXPLODE) ? 1 + random.nextInt(4) : 1));
      groups.add(new RawRecord(items.subList(from, to), damage));
      from = to;
    }
    return groups;
  }

  private <T> List<T> shuffled(List<T> list) {
    Collections.shuffle(list, new Random(random.nextLong()));
    return list;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
