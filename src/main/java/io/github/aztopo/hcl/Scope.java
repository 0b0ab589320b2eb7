package io.github.aztopo.hcl;

import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Value;

/** What the first name of a reference means. */
public interface Scope {
  /** A scope with no names, as for a variable's default. */
  Scope EMPTY =
      name -> {
        throw new EvaluationException("Nothing can be referred to here. Put text in quotes.");
      };

  /**
   * The value of a name.
   *
   * @throws EvaluationException if it has none
   */
  Value resolve(String name);

  /** This scope with one more name, such as an iterator's. */
  default Scope with(String bound, Value value) {
    return name -> name.equals(bound) ? value : resolve(name);
  }
}
