package dev.hivespeedy.sql.syntax;

import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.syntax.Token.Kind;
import java.util.List;

/** A position in a list of tokens, which the parsers of expressions and of statements share. */
public final class Tokens {
  private final List<Token> tokens;
  private int position;

  /** The last of the tokens must be of the kind END. */
  public Tokens(List<Token> tokens) {
    this.tokens = tokens;
  }

  public static Tokens of(String text) {
    return new Tokens(Lexer.tokens(text));
  }

  public Token peek() {
    return peek(0);
  }

  public Token peek(int ahead) {
    return tokens.get(Math.min(position + ahead, tokens.size() - 1));
  }

  /** Takes the next token. It never moves past the end. */
  public Token next() {
    Token token = peek();
    position = Math.min(position + 1, tokens.size() - 1);
    return token;
  }

  public boolean atEnd() {
    return peek().kind() == Kind.END;
  }

  /** Whether these keywords or symbols come next. */
  public boolean at(String... expected) {
    for (int i = 0; i < expected.length; i++) {
      if (!peek(i).is(expected[i])) {
        return false;
      }
    }
    return true;
  }

  /** Takes these keywords or symbols, if they all come next. */
  public boolean accept(String... expected) {
    boolean found = at(expected);
    position += found ? expected.length : 0;
    return found;
  }

  public void expect(String expected) {
    if (!accept(expected)) {
      throw unexpected(expected);
    }
  }

  public Token expectName(String what) {
    if (!peek().isName()) {
      throw unexpected(what);
    }
    return next();
  }

  public SqlException unexpected(String expected) {
    return new SqlException(
        peek().span().start(), "expected " + expected + ", but found " + peek().describe());
  }

  /** Passes over the opening bracket that comes next, and over all up to its closing one. */
  public void skipBrackets(String open, String close) {
    expect(open);
    for (int depth = 1; depth > 0; next()) {
      if (atEnd()) {
        throw unexpected(close);
      }
      depth += at(open) ? 1 : at(close) ? -1 : 0;
    }
  }

  /** The span from an earlier one to the last token that was taken. */
  public Span since(Span first) {
    return first.to(tokens.get(position - 1).span());
  }

  public int position() {
    return position;
  }

  /** The tokens that were taken since an earlier {@link #position}. */
  public List<Token> takenSince(int earlier) {
    return tokens.subList(earlier, position);
  }
}
