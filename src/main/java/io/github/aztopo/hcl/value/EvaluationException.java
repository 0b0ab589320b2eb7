package io.github.aztopo.hcl.value;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.hcl.syntax.Place;
import org.jspecify.annotations.Nullable;

/**
 * An error that {@code try} catches. Its message never holds a value, which may be a secret. It has
 * no stack trace, as configurations raise thousands in the course of one reading.
 */
public final class EvaluationException extends RuntimeException {
  private final @Nullable Place place;

  public EvaluationException(String problem) {
    this(problem, null);
  }

  private EvaluationException(String problem, @Nullable Place place) {
    super(problem, null, false, false);
    this.place = place;
  }

  /** This error at a place, unless it has one already. */
  public EvaluationException at(Place where) {
    return place == null ? new EvaluationException(problem(), where) : this;
  }

  /** The message without its place. */
  public String problem() {
    return requireNonNull(super.getMessage());
  }

  @Override
  public String getMessage() {
    return place == null ? problem() : place + ": " + problem();
  }
}
