package io.github.aztopo.hcl.syntax;

/** The binary operators. Each symbol comes before any that is its prefix. */
public enum Operator {
  OR("||", 1),
  AND("&&", 2),
  EQUAL("==", 3),
  NOT_EQUAL("!=", 3),
  AT_MOST("<=", 4),
  AT_LEAST(">=", 4),
  LESS("<", 4),
  GREATER(">", 4),
  ADD("+", 5),
  SUBTRACT("-", 5),
  MULTIPLY("*", 6),
  DIVIDE("/", 6),
  MODULO("%", 6);

  final String symbol;
  final int precedence;

  Operator(String symbol, int precedence) {
    this.symbol = symbol;
    this.precedence = precedence;
  }

  @Override
  public String toString() {
    return symbol;
  }
}
