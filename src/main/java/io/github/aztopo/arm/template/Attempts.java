package io.github.aztopo.arm.template;

import io.github.aztopo.model.InputException;
import io.github.aztopo.value.LimitException;
import java.util.Optional;
import java.util.function.Supplier;

/** Evaluates what the answer may not need, such as the name of a resource that is not modelled. */
final class Attempts {
  private Attempts() {}

  /** The result, unless it is unknown or the template is at fault. Passing a limit still fails. */
  static <T> Optional<T> optional(Supplier<T> work) {
    try {
      return Optional.of(work.get());
    } catch (LimitException e) {
      throw e;
    } catch (UnknownException | InputException e) {
      return Optional.empty();
    }
  }
}
