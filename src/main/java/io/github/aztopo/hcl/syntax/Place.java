package io.github.aztopo.hcl.syntax;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;

/** A line of a file, from 1. */
public record Place(String file, int line) {
  /** An error here. The source line is never quoted, as it may hold a secret. */
  public InputException error(String problem) {
    return new InputException(problem).at(this);
  }

  public Origin origin() {
    return Origin.ofLine(file, line);
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
