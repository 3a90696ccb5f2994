package dev.hivespeedy.table;

import dev.hivespeedy.api.ColumnSpec;
import dev.hivespeedy.api.Grain;
import dev.hivespeedy.api.PartitioningSpec;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.api.TableSpec;
import dev.hivespeedy.api.internal.Syntax;
import dev.hivespeedy.api.internal.TypeSyntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one table's data and partition columns, which share one set of names. */
final class ColumnReader {
  static final String COLUMNS = "spec.table.columns";
  static final String TIME = "spec.table.partitioning.time";
  static final String DYNAMIC = "spec.table.partitioning.dynamic";

  /** Matches the words of a type, but not the names of a struct's fields, which a colon follows. */
  private static final Pattern TYPE_NAME = Pattern.compile("(?<![^<>(),:])[^<>(),:]++(?!:)");

  private final Problems problems;
  private final Map<String, String> pathsByName = new HashMap<>();

  ColumnReader(Problems problems) {
    this.problems = problems;
  }

  List<TimeColumn> time(List<PartitioningSpec.Time> specs, Grain grain) {
    limit(TIME, specs, PartitioningSpec.MOST_COLUMNS, "use fewer");
    List<TimeColumn> columns = new ArrayList<>();
    for (int i = 0; i < specs.size(); i++) {
      String path = TIME + "[" + i + "]";
      String name = partitionName(path, specs.get(i).name());
      problems
          .required(path + ".pattern", specs.get(i).pattern(), "yyyy-MM-dd", ColumnReader::pattern)
          .ifPresent(pattern -> columns.add(new TimeColumn(name, pattern)));
    }
    if (columns.size() == specs.size()) {
      problems.check(TIME, () -> TimeTemplate.of(columns, grain));
    }
    return List.copyOf(columns);
  }

  List<DynamicColumn> dynamic(List<PartitioningSpec.Dynamic> specs) {
    limit(DYNAMIC, specs, PartitioningSpec.MOST_COLUMNS, "make some of them data columns");
    List<DynamicColumn> columns = new ArrayList<>();
    for (int i = 0; i < specs.size(); i++) {
      String path = DYNAMIC + "[" + i + "]";
      String name = partitionName(path, specs.get(i).name());
      List<String> from =
          problems
              .optional(path + ".from", specs.get(i).from(), ColumnReader::dynamicKeys)
              .orElse(List.of(name.isEmpty() ? name : Objects.requireNonNull(specs.get(i).name())));
      String type =
          problems.optional(path + ".type", specs.get(i).type(), ColumnReader::keyType).orElse("");
      columns.add(new DynamicColumn(name, from, type));
    }
    return List.copyOf(columns);
  }

  List<Column> data(List<ColumnSpec> specs, Serde serde, ColumnCheck check) {
    limit(COLUMNS, specs, TableSpec.MOST_COLUMNS, "gather some in a map or a struct");
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < specs.size(); i++) {
      String path = COLUMNS + "[" + i + "]";
      ColumnSpec spec = specs.get(i);
      String name = name(path, spec.name());
      Optional<String> type =
          problems.required(path + ".type", spec.type(), "string", ColumnReader::type);
      Column column =
          new Column(name, type.orElse(""), from(path, spec.from(), name), spec.format());
      if (type.isPresent()) {
        checkTypeAndFormat(path, column, serde, check);
        problems.optional(path + ".type", spec.type(), ColumnReader::admittedType);
      }
      columns.add(column);
    }
    return List.copyOf(columns);
  }

  private void limit(String path, List<?> specs, int most, String remedy) {
    if (specs.size() > most) {
      problems.add(
          path, "has %d columns, but may have %d; %s".formatted(specs.size(), most, remedy));
    }
  }

  private void checkTypeAndFormat(String path, Column column, Serde serde, ColumnCheck check) {
    // A first check without the format shows which of the two fields is wrong.
    Column plain = new Column(column.name(), column.type(), column.from(), null);
    Optional<String> typeProblem = check.problemWith(plain, serde);
    if (typeProblem.isPresent()) {
      problems.addUnreadable(path + ".type", typeProblem.get());
    } else if (column.format() != null) {
      check.problemWith(column, serde).ifPresent(why -> problems.add(path + ".format", why));
    }
  }

  /** Hive writes a partition column's name in lower case in folder names. */
  private String partitionName(String path, @Nullable String text) {
    String name = name(path, text);
    if (name.startsWith("_")) {
      problems.add(path + ".name", "readers skip folders that start with _; use another name");
    }
    return MessageText.lower(name);
  }

  private String name(String path, @Nullable String text) {
    Optional<String> name =
        problems.required(path + ".name", text, "user_id", ColumnReader::hiveName);
    if (name.isPresent()) {
      String earlier = pathsByName.putIfAbsent(MessageText.lower(name.get()), path);
      if (earlier != null) {
        problems.add(
            path + ".name",
            "%s is also the name of %s, and Hive ignores letter case; remove or rename one"
                .formatted(name.get(), earlier));
      }
    }
    return name.orElse("");
  }

  private List<String> from(String path, @Nullable String text, String name) {
    return problems.optional(path + ".from", text, FieldParsers::keys).orElse(List.of(name));
  }

  private static String hiveName(String text) {
    return FieldParsers.matching(
        text,
        Syntax.COLUMN_NAME,
        "a name that Hive takes",
        "use up to 128 letters, digits and _, and put the JSON key in from");
  }

  /**
   * Normalizes a type's letter case and spacing. The names of a struct's fields keep their case,
   * because they are matched with JSON keys.
   */
  private static String type(String text) {
    requireAtMost(ColumnSpec.LONGEST_TYPE, text, "split the column into several");
    String tight = text.strip().replaceAll("\\s+", " ").replaceAll(" ?([<>(),:]) ?", "$1");
    return TYPE_NAME
        .matcher(tight)
        .replaceAll(word -> Matcher.quoteReplacement(MessageText.lowerAscii(word.group())));
  }

  private static String admittedType(String text) {
    if (!TypeSyntax.admits(text)) {
      throw new IllegalArgumentException(
          MessageText.quote(text) + " is not a Hive type; " + TypeSyntax.REMEDY);
    }
    return text;
  }

  private static String keyType(String text) {
    return FieldParsers.matching(
        text,
        Syntax.KEY_TYPE,
        "a type of partition column",
        "use string, varchar(n), tinyint, smallint, int, bigint, boolean or date");
  }

  private static List<String> dynamicKeys(String text) {
    requireAtMost(PartitioningSpec.LONGEST_TEXT, text, "use a shorter path");
    return FieldParsers.keys(text);
  }

  private static void requireAtMost(int characters, String text, String remedy) {
    if (text.codePointCount(0, text.length()) > characters) {
      throw new IllegalArgumentException("is longer than " + characters + " characters; " + remedy);
    }
  }

  private static String pattern(String text) {
    requireAtMost(PartitioningSpec.LONGEST_TEXT, text, "use a shorter pattern");
    TimeTemplate.lettersOf(text);
    return text;
  }
}
