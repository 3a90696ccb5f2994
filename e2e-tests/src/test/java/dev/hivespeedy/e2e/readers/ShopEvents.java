package dev.hivespeedy.e2e.readers;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * The raw records of the nightly jobs. Their values are awkward for expressions and conversions,
 * but none is one that Hive's SerDe and docs/values.md read differently.
 */
final class ShopEvents {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int EVENTS = 300;

  /** The values that each key may have. A key may also be null or missing. */
  private static final List<Map.Entry<String, List<?>>> VALUES =
      List.of(
          key("action", "buy", "Buy", "view", "a b+c", "100%/x=y", "é日本"),
          key("userId", 0, 1, -1, 2, 3, 40_000, -70_002, Integer.MAX_VALUE, Integer.MIN_VALUE),
          key("ts", "2021-05-29 00:00:00", "2021-05-29 23:59:59.999", "1969-12-31 12:00:00.5"),
          key("local_time", "29/05/2021 13:14:15", "01/02/2020 00:00:00"),
          key("epoch", 0, -1, 1_622_294_055, 1_619_794_799, 1_619_794_800, 4_102_444_800L),
          key("price", 0, 7, 0.1, 2.5, -2.5, 0.005, 99_999.995, 1e7, 1.5e-5, 3e10, -1000.5),
          key("amount", "7", "-7", " 12 ", "7.9", "007", "1e3", "n/a", "", "99999999999"),
          key("premium", true, false),
          key("note", "a", "abcd", "ab  ", " x", "日本語のテキスト", "😀😀😀😀😀", "it's \"so\" \\ ;"),
          key("email", " Ann@Example.COM ", "bob@example.com", "", "ÉVA@example.com"),
          key("from", "shop.example", "a.b.example", "", "SHOP.example"),
          key("tags", List.of(), List.of("new"), List.of("a", "b", "a"), Arrays.asList(null, "é")),
          key("weights", List.of(), List.of(3), List.of(1, -2), Arrays.asList(5, null, 3, 9)),
          key(
              "props",
              object(),
              object("ref", "mail"),
              object("debug_id", "7", "ref", null, "a b", "", "é", "日本")),
          key(
              "device",
              object(),
              object("os", "ios", "version", 17, "screen", object("w", 390, "h", 844)),
              object("os", null, "screen", object()),
              object("os", "Android 日本", "version", -1)),
          key(
              "items",
              List.of(),
              List.of(object("sku", "a-1", "qty", 1, "price", 9.99)),
              Arrays.asList(
                  object("sku", "straße", "qty", 3, "price", 0.005),
                  null,
                  object("qty", Integer.MAX_VALUE, "price", 9_999_999.99),
                  object("sku", "", "qty", null))));

  private ShopEvents() {}

  /** Some events come more than once, some have no id, and one has no key that a job reads. */
  static List<String> lines(long seed) {
    var random = new Random(seed);
    List<String> lines = new ArrayList<>(List.of("{\"heartbeat\":true}", "{}"));
    for (int id = 0; id < EVENTS; id++) {
      Map<String, Object> event = object("id", id);
      for (Map.Entry<String, List<?>> key : VALUES) {
        int choice = random.nextInt(key.getValue().size() + 2);
        if (choice <= key.getValue().size()) {
          event.put(key.getKey(), choice == 0 ? null : key.getValue().get(choice - 1));
        }
      }
      String line = JSON.valueToTree(event).toString();
      do {
        lines.add(random.nextInt(lines.size()), line);
      } while (random.nextInt(4) == 0);
    }
    return lines;
  }

  private static Map.Entry<String, List<?>> key(String name, Object... values) {
    return Map.entry(name, List.of(values));
  }

  private static Map<String, Object> object(Object... keysAndValues) {
    Map<String, Object> object = new LinkedHashMap<>();
    for (int i = 0; i < keysAndValues.length; i += 2) {
      object.put((String) keysAndValues[i], keysAndValues[i + 1]);
    }
    return object;
  }
}
