package dev.hivespeedy.sql.syntax;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits SQL text into tokens, and leaves out blanks and comments. */
public final class Lexer {
  private static final int MAX_NAME_LENGTH = 1000;
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?:\\d++[YSL]|(?:\\d++\\.?+\\d*+|\\.\\d++)(?:E[+-]?\\d++)?+(?:BD|D|F)?+)(?![\\p{L}\\d_])",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\d_]++");
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}\\n]{0,200}+}");
  private static final Pattern SYMBOL = Pattern.compile("<=>|<=|>=|<>|!=|==|\\|\\||->|::|(?s:.)");
  private static final Pattern LINE_COMMENT = Pattern.compile("--[^\\r\\n]*+");
  private static final Pattern UNICODE_ESCAPE = Pattern.compile("u\\p{XDigit}{4}");
  private static final Pattern OCTAL_ESCAPE = Pattern.compile("[01][0-7]{2}");

  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int at;

  private Lexer(String text) {
    this.text = text;
  }

  /**
   * Gives the tokens of a text. The last is of the kind END. Strings that follow each other are one
   * token, as in Hive.
   *
   * @throws SqlException if a quote or a comment is not closed, or a name is too long
   */
  public static List<Token> tokens(String text) {
    Lexer lexer = new Lexer(text);
    while (lexer.skipBlanks()) {
      Token token = lexer.next();
      if (token.isName() && token.text().length() > MAX_NAME_LENGTH) {
        throw new SqlException(
            token.span().start(), "a name may have at most 1,000 characters; put a text in quotes");
      }
      lexer.tokens.add(token);
    }
    lexer.tokens.add(new Token(Kind.END, "", new Span(text.length(), text.length())));
    return List.copyOf(lexer.tokens);
  }

  /** Passes over blanks and comments, and tells whether any text is left. */
  private boolean skipBlanks() {
    while (at < text.length()) {
      char c = text.charAt(at);
      if (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF') {
        at++;
      } else if (text.startsWith("/*", at)) {
        int end = text.indexOf("*/", at + 2);
        if (end < 0) {
          throw new SqlException(at, "this comment is not closed; add */");
        }
        at = end + 2;
      } else if (take(LINE_COMMENT) == null) {
        return true;
      }
    }
    return false;
  }

  private Token next() {
    int start = at;
    if (text.charAt(at) == '`') {
      return new Token(Kind.QUOTED_NAME, quotedName(), new Span(start, at));
    }
    if (isAtQuote()) {
      StringBuilder value = new StringBuilder();
      int end;
      do {
        string(value);
        end = at;
      } while (skipBlanks() && isAtQuote());
      return new Token(Kind.STRING, value.toString(), new Span(start, end));
    }
    Kind kind = Kind.SYMBOL;
    if (!isAtDotOfName() && take(NUMBER) != null) {
      kind = Kind.NUMBER;
    } else if (take(WORD) != null) {
      kind = Kind.WORD;
    } else if (take(VARIABLE) != null) {
      kind = Kind.VARIABLE;
    } else {
      take(SYMBOL);
    }
    return new Token(kind, text.substring(start, at), new Span(start, at));
  }

  private boolean isAtQuote() {
    return text.charAt(at) == '\'' || text.charAt(at) == '"';
  }

  private boolean isAtDotOfName() {
    Token last = tokens.isEmpty() ? null : tokens.get(tokens.size() - 1);
    return text.charAt(at) == '.' && last != null && last.isName() && last.span().end() == at;
  }

  private @Nullable String take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(at, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher.group();
  }

  private String quotedName() {
    int start = at;
    do {
      at = text.indexOf('`', at + 1) + 1;
      if (at == 0) {
        throw new SqlException(start, "this name is not closed; add `");
      }
    } while (text.startsWith("`", at));
    return text.substring(start + 1, at - 1).replace("``", "`");
  }

  private void string(StringBuilder value) {
    int start = at;
    char quote = text.charAt(at++);
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == quote) {
        return;
      }
      if (c == '\\' && at < text.length()) {
        value.append(escape());
      } else {
        value.append(c);
      }
    }
    throw new SqlException(start, "this string is not closed; add " + quote);
  }

  private String escape() {
    String unicode = take(UNICODE_ESCAPE);
    if (unicode != null) {
      return Character.toString(Integer.parseInt(unicode.substring(1), 16));
    }
    String octal = take(OCTAL_ESCAPE);
    if (octal != null) {
      return Character.toString(Integer.parseInt(octal, 8));
    }
    char c = text.charAt(at++);
    return switch (c) {
      case '0' -> "\0";
      case 'b' -> "\b";
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case 'Z' -> "\032";
      // LIKE needs the backslash, to tell these two from its wildcards.
      case '%', '_' -> "\\" + c;
      default -> String.valueOf(c);
    };
  }
}
