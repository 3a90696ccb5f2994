package dev.hivespeedy.e2e.faults;

import dev.hivespeedy.e2e.faults.Events.Row;
import dev.hivespeedy.e2e.pipeline.Site;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The records of a table that explodes, filters and de-duplicates. A record is a basket of items:
 * three of the generator's rows, each with a key of its own or with none, and one more item. In
 * every tenth basket that item is a <em>twin</em>, whose key recurs in its own file and in others.
 * In the rest, the filter drops it. Twins have negative ids. Each file also has an empty basket,
 * and a basket of two items that fail the check, of which only the edited filter lets both through.
 */
record Baskets(Events events) {
  private static final int ROWS_PER_BASKET = 3;
  private static final int BASKETS_PER_TWIN = 10;

  /** The table's filter, before and after the run edits it. */
  enum Filter {
    FIRST("NOT item.test", 1),
    EDITED("NOT item.test OR item.price = 0", 2);

    final String where;

    /** How many items of each file get to the check and fail it. */
    private final int failedChecks;

    Filter(String where, int failedChecks) {
      this.where = where;
      this.failedChecks = failedChecks;
    }
  }

  static void applyTo(Site site) throws IOException {
    String item =
        "struct<id:bigint,amount:int,token:string,action:string,code:bigint,test:boolean,price:int>";
    site.set("source.fields", "[{name: items, type: 'array<%s>'}]".formatted(item))
        .set(
            "transform",
            """
            explode: {expr: items, as: item}
            where: %s
            checks: [{name: has_price, expr: item.price > 0}]
            deduplicate: {key: [code]}
            """
                .formatted(Filter.FIRST.where))
        .set(
            "table.columns",
            """
            - {name: id, type: bigint, expr: item.id}
            - {name: amount, type: int, expr: item.amount}
            - {name: token, type: string, expr: lower(item.token)}
            - {name: code, type: bigint, expr: item.code}
            - {name: upload, type: int}
            """)
        .set("table.partitioning.dynamic", "[{name: action, expr: lower(item.action)}]");
  }

  /** Appends a raw file's records of one day. */
  void append(StringBuilder lines, int day, int file, String time) {
    String start = "{\"upload\":" + file + time + ",\"items\":[";
    long first = (long) file * events.rowsPerFile();
    for (int basket = 0; basket < basketsPerFile(); basket++) {
      var items = new StringJoiner(",", start, "]}\n");
      int from = basket * ROWS_PER_BASKET;
      for (int i = from; i < Math.min(from + ROWS_PER_BASKET, events.rowsPerFile()); i++) {
        items.add(item(events.row(day, first + i), false, 1));
      }
      boolean twin = basket % BASKETS_PER_TWIN == BASKETS_PER_TWIN - 1;
      // A filtered item has a number that no twin has. Its key may be a later file's twin's.
      int number = twin ? basket / BASKETS_PER_TWIN : twinsPerFile() + basket / BASKETS_PER_TWIN;
      items.add(item(events.row(day, twinId(file, number)), !twin, 1));
      lines.append(items);
    }
    lines.append(start).append("]}\n");
    // These have the key of a true row, which they must not displace.
    Row unpriced = events.row(day, first + events.rowsPerFile() - 1);
    lines.append(start).append(item(unpriced, false, 0)).append(',');
    lines.append(item(unpriced, true, 0)).append("]}\n");
  }

  private String item(Row row, boolean test, int price) {
    return ("{\"id\":" + row.id() + ",\"amount\":" + row.amount())
        + (",\"token\":\"" + row.token().toUpperCase(Locale.ROOT))
        + ("\",\"action\":\"" + row.action().toUpperCase(Locale.ROOT))
        + ("\",\"code\":" + keyOf(row.id()) + ",\"test\":" + test)
        + (",\"price\":" + price + "}");
  }

  List<@Nullable Object> cells(Row row) {
    return Arrays.asList(row.id(), row.amount(), row.token(), keyOf(row.id()), fileOf(row.id()));
  }

  private @Nullable Long keyOf(long id) {
    if (id < 0) {
      return -1L - sharedKey(id);
    }
    return id % 16 == 0 ? null : id;
  }

  /** Two twins in a row share a key, as do two of the next file. The first key is in every file. */
  private int sharedKey(long twinId) {
    int pair = twinNumber(twinId) / 2;
    return pair == 0 ? 0 : fileOf(twinId) % Events.SPILL * (twinsPerFile() / 4) + pair;
  }

  /** A small number that two twins share just if they have the same key and partition. */
  int identity(Row twin) {
    if (twinNumber(twin.id()) >= twinsPerFile()) {
      throw new AssertionError("The filter let through " + twin);
    }
    return sharedKey(twin.id()) * Events.ACTIONS.size() + Events.ACTIONS.indexOf(twin.action());
  }

  /** The {@link #identity} of each twin in these raw files. */
  BitSet twinsIn(int day, Set<Integer> files) {
    var identities = new BitSet();
    for (int file : files) {
      for (int number = 0; number < twinsPerFile(); number++) {
        identities.set(identity(events.row(day, twinId(file, number))));
      }
    }
    return identities;
  }

  /** What {@code _SUCCESS} must say of so many files, apart from their lines that are not JSON. */
  Map<String, Long> counts(long files, long keptTwins, Filter filter) {
    return Map.of(
        "records", files * (basketsPerFile() + 2),
        "expanded", files * (events.rowsPerFile() + 1),
        "rejected", files * filter.failedChecks,
        "filtered", files * (basketsPerFile() - twinsPerFile() + 3 - filter.failedChecks),
        "duplicates", files * twinsPerFile() - keptTwins);
  }

  int fileOf(long id) {
    return Math.toIntExact((id < 0 ? -1 - id : id) / events.rowsPerFile());
  }

  private long twinId(int file, int number) {
    return -1 - ((long) file * events.rowsPerFile() + number);
  }

  private int twinNumber(long twinId) {
    return (int) ((-1 - twinId) % events.rowsPerFile());
  }

  private int basketsPerFile() {
    return (events.rowsPerFile() - 1) / ROWS_PER_BASKET + 1;
  }

  private int twinsPerFile() {
    return basketsPerFile() / BASKETS_PER_TWIN;
  }
}
