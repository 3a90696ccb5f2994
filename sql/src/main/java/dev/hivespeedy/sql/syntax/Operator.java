package dev.hivespeedy.sql.syntax;

/** The operators that stand between two values, except AND and OR. */
public enum Operator {
  BIT_XOR("^"),
  MULTIPLY("*"),
  DIVIDE("/"),
  REMAINDER("%"),
  DIV("DIV"),
  ADD("+"),
  SUBTRACT("-"),
  BIT_AND("&"),
  BIT_OR("|"),
  LESS("<"),
  LESS_OR_EQUAL("<="),
  GREATER(">"),
  GREATER_OR_EQUAL(">="),
  EQUAL("="),
  NOT_EQUAL("<>"),
  NULL_SAFE_EQUAL("<=>");

  private final String symbol;

  Operator(String symbol) {
    this.symbol = symbol;
  }

  public String symbol() {
    return symbol;
  }
}
