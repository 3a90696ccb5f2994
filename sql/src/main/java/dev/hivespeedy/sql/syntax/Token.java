package dev.hivespeedy.sql.syntax;

import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * A word, a literal or a sign of SQL text.
 *
 * @param text as it is written; for a string or a quoted name, what the quotes hold
 */
public record Token(Kind kind, String text, Span span) {
  /** The kinds of tokens. */
  public enum Kind {
    /** A keyword or a name. */
    WORD,
    /** A name in backticks. */
    QUOTED_NAME,
    STRING,
    NUMBER,
    /** A script's variable, such as <code>${hiveconf:day}</code>. */
    VARIABLE,
    /** An operator, a bracket, or any other character. */
    SYMBOL,
    /** Follows the last token. */
    END
  }

  /** Whether it is this symbol, or this keyword in any letter case. */
  public boolean is(String expected) {
    return (kind == Kind.WORD || kind == Kind.SYMBOL) && text.equalsIgnoreCase(expected);
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  public String lowerCase() {
    return text.toLowerCase(Locale.ROOT);
  }

  /** How a message names it. */
  public String describe() {
    return switch (kind) {
      case END -> "the end";
      case STRING -> "a string";
      case WORD, QUOTED_NAME, NUMBER, VARIABLE, SYMBOL ->
          "\"" + StringUtils.abbreviate(text, 60) + "\"";
    };
  }
}
