package dev.hivespeedy.table;

import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A set of names in which no two may be the same, in any letter case. */
final class UniqueNames {
  private final Problems problems;
  private final String why;
  private final Map<String, String> owners = new HashMap<>();

  /** The message about a repeated name gives {@code why} as the reason. */
  UniqueNames(Problems problems, String why) {
    this.problems = problems;
    this.why = why;
  }

  /** Reads and claims the {@code name} of a list's item. It is empty if it cannot be read. */
  String read(String item, @Nullable String text, String example, UnaryOperator<String> parser) {
    String name = problems.required(item + ".name", text, example, parser).orElse("");
    claim(name, item, item + ".name");
    return name;
  }

  /** Gives the name to {@code owner}, or reports at {@code path} that another has it. */
  void claim(String name, String owner, String path) {
    String earlier = owners.putIfAbsent(MessageText.lower(name), owner);
    if (earlier != null && !name.isEmpty()) {
      problems.add(
          path,
          "%s is also the name of %s, and %s; remove or rename one".formatted(name, earlier, why));
    }
  }
}
