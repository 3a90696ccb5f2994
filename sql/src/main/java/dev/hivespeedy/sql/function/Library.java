package dev.hivespeedy.sql.function;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * All built-in functions. An expression can call no others, except those that its table declares.
 */
public final class Library {
  /** The functions of one section of the manual. */
  public record Group(String title, List<BuiltIn> functions) {}

  public static final List<Group> GROUPS =
      List.of(
          new Group("Conditions", Conditionals.ALL),
          new Group("Text", TextFunctions.ALL),
          new Group("Parts of a text", SubstringFunctions.ALL),
          new Group("Patterns", PatternFunctions.ALL),
          new Group("URLs", UrlFunctions.ALL),
          new Group("JSON", JsonFunctions.ALL),
          new Group("Hashes", HashFunctions.ALL),
          new Group("Encodings", EncodingFunctions.ALL),
          new Group("Formats", FormatFunctions.ALL),
          new Group("Masks", MaskFunctions.ALL),
          new Group("Numbers", NumberFunctions.ALL),
          new Group("Rounding", RoundingFunctions.ALL),
          new Group("Times as text, as numbers and in zones", TimeFunctions.ALL),
          new Group("The calendar", CalendarFunctions.ALL),
          new Group("Arrays", ArrayFunctions.ALL),
          new Group("Maps and structs", MapFunctions.ALL));

  private static final Map<String, BuiltIn> BY_NAME =
      GROUPS.stream()
          .flatMap(group -> group.functions().stream())
          .flatMap(function -> function.names().stream().map(name -> Map.entry(name, function)))
          .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

  private Library() {}

  /** Finds a function by one of its names, in lower case. */
  public static @Nullable BuiltIn find(String name) {
    return BY_NAME.get(name);
  }

  public static Set<String> names() {
    return BY_NAME.keySet();
  }
}
