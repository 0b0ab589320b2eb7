package io.github.aztopo.value;

import io.github.aztopo.model.InputException;

/**
 * An input that passes one of the {@link Limits}. It ends the reading: an evaluator that turns
 * errors into values, as {@code try} does, must let this one through.
 */
public final class LimitException extends InputException {
  LimitException(String problem) {
    super(problem);
  }

  @Override
  public LimitException at(Object place) {
    return new LimitException(place + ": " + getMessage());
  }
}
