package io.github.aztopo.arm.template;

import java.util.List;

/** The syntax of what stands between a template string's square brackets. */
sealed interface Expression {
  /** A quoted string or an integer. */
  record Literal(Value value) implements Expression {}

  /** A call. The name is in lower case, and a user's function has its namespace in front. */
  record Invocation(String function, String asWritten, List<Expression> arguments)
      implements Expression {}

  /** <code>target[key]</code>, or {@code target.key}. */
  record Access(Expression target, Expression key) implements Expression {}
}
