package dev.hivespeedy.cli.init.script;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Splits a script at its semicolons, and blanks out its comments and Jinja's. The lexer cannot do
 * that, because variables are replaced statement by statement, and commands such as SET are not
 * SQL.
 */
final class StatementSplitter {
  /** The commands in which a slash and a star are part of a path. */
  private static final Pattern COMMAND = Pattern.compile("(?i)(set|add|dfs)\\s|!");

  /** Its keyword tells it from a pattern of LIKE. */
  private static final Pattern JINJA_STATEMENT =
      Pattern.compile("\\{%[-+]?\\s*+(if|for|set|include|import|from|extends|macro|with|raw)\\b");

  /** A statement as it is written, without its semicolon. It begins on that line of the script. */
  record Written(int line, String text) {}

  private final String script;
  private final Findings findings;
  private int at;
  private int line = 1;

  private StatementSplitter(String script, Findings findings) {
    this.script = script.replace("\r\n", "\n").replace('\r', '\n');
    this.findings = findings;
  }

  static List<Written> split(String script, Findings findings) {
    var splitter = new StatementSplitter(script, findings);
    List<Written> statements = new ArrayList<>();
    while (splitter.skipToStatement()) {
      statements.add(splitter.statement());
    }
    return statements;
  }

  private boolean skipToStatement() {
    while (at < script.length()) {
      char c = script.charAt(at);
      boolean isBlank = Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
      int end = isBlank || c == ';' ? at + 1 : endOfComment(true);
      if (end == at) {
        return true;
      }
      take(end);
    }
    return false;
  }

  private Written statement() {
    int firstLine = line;
    boolean isSql = !COMMAND.matcher(script).region(at, script.length()).lookingAt();
    var text = new StringBuilder();
    while (at < script.length() && script.charAt(at) != ';') {

      int end = endOfComment(isSql);
      if (end > at) {
        text.append(' ').append("\n".repeat(StringUtils.countMatches(take(end), '\n')));
      } else {
        text.append(take("'\"`".indexOf(script.charAt(at)) < 0 ? at + 1 : endOfQuote()));
      }
    }
    Matcher jinja = JINJA_STATEMENT.matcher(text);
    if (jinja.find()) {
      throw findings.stop(
          firstLine + StringUtils.countMatches(text.substring(0, jinja.start()), '\n'),
          "Jinja's {% ... %} cannot be carried over; keep only the text that a nightly run uses");
    }
    return new Written(firstLine, text.toString().strip());
  }

  /** Returns the present position if no comment begins there. */
  private int endOfComment(boolean isSql) {
    if (script.startsWith("--", at)) {
      int end = script.indexOf('\n', at);
      return end < 0 ? script.length() : end;
    }
    if (script.startsWith("{#", at)) {
      return endOfBlockComment("#}");
    }
    return isSql && script.startsWith("/*", at) ? endOfBlockComment("*/") : at;
  }

  private int endOfBlockComment(String closing) {
    int end = script.indexOf(closing, at + 2);
    if (end < 0) {
      throw findings.stop(line, "this comment is not closed; add " + closing);
    }
    return end + closing.length();
  }

  private int endOfQuote() {
    char quote = script.charAt(at);
    int end = at + 1;
    while (end < script.length() && script.charAt(end) != quote) {
      end += script.charAt(end) == '\\' && quote != '`' ? 2 : 1;
    }
    if (end >= script.length()) {
      throw findings.stop(
          line, "a quote on this line or an earlier one is not closed; add " + quote);
    }
    return end + 1;
  }

  private String take(int end) {
    String taken = script.substring(at, end);
    line += StringUtils.countMatches(taken, '\n');
    at = end;
    return taken;
  }
}
