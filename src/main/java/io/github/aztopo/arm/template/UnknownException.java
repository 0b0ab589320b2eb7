package io.github.aztopo.arm.template;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableSet;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.Optional;

/**
 * Thrown in the place of a value that the input does not tell. As an exception it makes all that is
 * computed from it unknown too, and no function can mistake it for a value.
 */
final class UnknownException extends RuntimeException {
  /** Takes what is unknown and how to supply it, in whole sentences. */
  UnknownException(String reason) {
    super(reason, null, false, false);
  }

  /** For a result that depends on the holes in a text. */
  static UnknownException dependingOn(String text) {
    return new UnknownException(
        "It depends on "
            + Names.list(ImmutableSet.copyOf(Holes.of(text)))
            + ", which the input does not tell."
            + Holes.advice(text));
  }

  /** For a result of something that happens in Azure. */
  static UnknownException untilDeployed(String what) {
    return new UnknownException("Only the deployment knows " + what + ".");
  }

  /** The answer of a comparison between texts, if it does not depend on their holes. */
  static boolean require(Optional<Boolean> answer, String left, String right) {
    return answer.orElseThrow(() -> dependingOn(left + right));
  }

  String reason() {
    return requireNonNull(getMessage());
  }
}
