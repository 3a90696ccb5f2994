package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.cli.init.script.Statement.Replacement;
import dev.hivespeedy.cli.init.script.StatementSplitter.Written;
import dev.hivespeedy.cli.init.script.Variable.Origin;
import dev.hivespeedy.sql.syntax.Span;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Holds a script's variables and settings, and replaces them in its text as Hive does. */
final class Variables {
  /** A few SETs that each double a value could fill the heap. */
  private static final int MOST_CHARACTERS = 4_000_000;

  private static final int MOST_VARIABLES = 1000;
  private static final Pattern REFERENCE_OR_LINE_END =
      Pattern.compile("\\$\\{([^}\\n]{1,200}+)}|\\{\\{([^}\\n]{1,200}+)}}|\\n");
  private static final String PREFIX = "^(hivevar|hiveconf|env|system):";
  private static final String HIVEVAR = "hivevar:";

  /** A value, with its own variable and those from which it was made. */
  private record Assigned(String value, Set<Variable> variables) {
    static Assigned of(String name, String value, Origin origin) {
      return new Assigned(value, Set.of(new Variable(name, value, origin)));
    }
  }

  private final Map<String, String> given;
  private final Findings findings;
  private final Map<String, Assigned> hiveVars = new HashMap<>();
  private final Map<String, Assigned> hiveConfs = new HashMap<>();
  private final Map<String, Script.Setting> settings = new HashMap<>();
  private boolean hasSeenMonth;
  private long work;

  /** Takes the variables of the command line, which serve with any prefix. */
  Variables(Map<String, String> given, Findings findings) {
    this.given = given;
    this.findings = findings;
    given.forEach((name, value) -> settings.put(name, new Script.Setting(1, value)));
  }

  /** Carries out a SET, whose value is the rest of the statement from an offset on. */
  void set(String key, Statement statement, int offset) {
    String name = key.replaceFirst(PREFIX, "");
    String value = statement.text().substring(offset).strip();
    Set<Variable> variables = statement.variablesIn(new Span(offset, statement.text().length()));
    variables.add(new Variable(name, value, Origin.SCRIPT));
    if (variables.size() > MOST_VARIABLES) {
      throw findings.stop(statement.line(), "a value may be made of at most 1,000 variables");
    }
    if (key.startsWith(HIVEVAR)) {
      hiveVars.put(name, new Assigned(value, variables));
    } else {
      hiveConfs.put(name, new Assigned(value, variables));
      settings.put(name, new Script.Setting(statement.line(), value));
    }
  }

  /** Carries out Spark's SET TIME ZONE. */
  void setZone(Script.Setting zone) {
    settings.put(Script.SPARK_ZONE, zone);
  }

  void reset() {
    hiveConfs.clear();
    settings.clear();
  }

  Map<String, Script.Setting> settings() {
    return Map.copyOf(settings);
  }

  /** A variable without a value stays as it is. It matters only if that text is needed. */
  Statement replaceIn(Written written) {
    var text = new StringBuilder();
    int line = written.line();
    NavigableMap<Integer, Integer> lines = new TreeMap<>(Map.of(0, line));
    NavigableMap<Integer, Replacement> replacements = new TreeMap<>();
    Matcher match = REFERENCE_OR_LINE_END.matcher(written.text());
    while (match.find()) {
      match.appendReplacement(text, "");
      if (match.group().equals("\n")) {
        lines.put(text.append('\n').length(), ++line);
        continue;
      }
      Assigned found =
          match.group(1) != null
              ? variable(match.group(1), match.group())
              : macro(StringUtils.deleteWhitespace(match.group(2)), match.group());
      work += found.value().length() + found.variables().size();
      if (work > MOST_CHARACTERS) {
        throw findings.stop(line, "the variables may add at most 4,000,000 characters in all");
      }
      int start = text.length();
      text.append(found.value());
      replacements.put(start, new Replacement(text.length(), found.variables()));
    }
    return new Statement(match.appendTail(text).toString(), lines, replacements);
  }

  private Assigned variable(String key, String reference) {
    String name = key.replaceFirst(PREFIX, "");
    boolean isHiveVar = key.equals(name) || key.startsWith(HIVEVAR);
    Assigned own = (isHiveVar ? hiveVars : hiveConfs).get(name);
    if (own != null) {
      return own;
    }
    String value = given.get(name);
    if (value != null) {
      return Assigned.of(name, value, Origin.COMMAND_LINE);
    }
    // Spark finds a setting without its prefix.
    Assigned setting = key.equals(name) ? hiveConfs.get(name) : null;
    if (setting != null) {
      return setting;
    }
    hasSeenMonth |= name.matches("(?i)m|mm|(.*_)?month");
    return RunTime.exampleFor(name, hasSeenMonth)
        .filter(example -> name.matches("[\\w.]+"))
        .map(example -> Assigned.of(name, example, Origin.EXAMPLE))
        .orElseGet(() -> Assigned.of(name, reference, Origin.MISSING));
  }

  private Assigned macro(String macro, String reference) {
    Optional<String> time = RunTime.ofMacro(macro, airflowDay());
    if (time.isPresent()) {
      Origin origin = given.containsKey("ds") ? Origin.AIRFLOW : Origin.AIRFLOW_EXAMPLE;
      return Assigned.of(reference, time.get(), origin);
    }
    return variable(macro.replaceFirst("^(params|var\\.value)\\.", ""), reference);
  }

  private LocalDate airflowDay() {
    try {
      return LocalDate.parse(given.getOrDefault("ds", RunTime.EXAMPLE.toLocalDate().toString()));
    } catch (DateTimeParseException e) {
      throw findings.stop(1, "Airflow's ds is a day; write it as --hivevar ds=2021-05-29");
    }
  }
}
