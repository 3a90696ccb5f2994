package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonScanner;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfo;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/** Hive's parser of type names, made as tolerant of case and spaces as its SQL is. */
final class TypeNames {
  private static final Pattern SPACED_PUNCTUATION = Pattern.compile("\\s*([<>(),:])\\s*");
  private static final Pattern PRECISION_ALONE = Pattern.compile("\\bdecimal\\(([^(),]*)\\)");

  /** A record's own braces take one level. */
  private static final int MAX_DEPTH = JsonScanner.MAX_DEPTH - 1;

  private static final Pattern FIELD_NAME = Pattern.compile("[<,]([^<>,:]++):");

  private TypeNames() {}

  /**
   * The names of a type's struct fields at all levels, in the order and the letter case in which
   * they are written. Hive's own type has them in lower case, but they also name keys.
   */
  static List<String> fieldNames(String type) {
    return FIELD_NAME.matcher(type).results().map(name -> name.group(1).strip()).toList();
  }

  static TypeInfo parse(String type) {
    String name =
        SPACED_PUNCTUATION.matcher(type.strip().toLowerCase(Locale.ROOT)).replaceAll("$1");
    // The parser would take decimal(38) for decimal(10,0), where SQL means decimal(38,0).
    name = PRECISION_ALONE.matcher(name).replaceAll("decimal($1,0)");
    if (depthOf(name) > MAX_DEPTH) {
      throw new IllegalArgumentException("type is nested deeper than " + MAX_DEPTH + " levels");
    }
    List<TypeInfo> types;
    try {
      types = TypeInfoUtils.getTypeInfosFromTypeString(name);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(notAType(type) + ": " + e.getMessage(), e);
    }
    // The parser reads lists of types, and lets one end in a separator.
    if (types.size() != 1 || name.matches(".*[,:;]")) {
      throw new IllegalArgumentException(notAType(type));
    }
    return types.get(0);
  }

  private static String notAType(String type) {
    return "\"" + type + "\" is not a Hive type";
  }

  private static int depthOf(String name) {
    int deepest = 0;
    int depth = 0;
    for (int i = 0; i < name.length(); i++) {
      depth += name.charAt(i) == '<' ? 1 : name.charAt(i) == '>' ? -1 : 0;
      deepest = Math.max(deepest, depth);
    }
    return deepest;
  }
}
