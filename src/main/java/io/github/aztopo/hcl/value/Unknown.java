package io.github.aztopo.hcl.value;

import io.github.aztopo.text.Hole;
import java.util.List;

/** A value that the configuration does not tell. It may turn out to be null. */
public record Unknown(Type type, Cause cause) implements Value {
  private static final Contents CONTENTS = Contents.leaf(Contents.UNKNOWN);

  /** One whose type is not known either. */
  public static Unknown of(Cause cause) {
    return new Unknown(Type.UNKNOWN, cause);
  }

  /** The result of an operation whose operands are not all known. */
  public static Unknown from(Type type, String operation, List<? extends Value> operands) {
    return new Unknown(type, Cause.derive(operation, operands));
  }

  /** The stand-in for a value that could not be evaluated. */
  public static Unknown failed(String problem) {
    return of(new Cause(Hole.of("error"), null, problem));
  }

  @Override
  public Contents contents() {
    return CONTENTS;
  }
}
