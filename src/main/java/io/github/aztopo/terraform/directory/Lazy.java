package io.github.aztopo.terraform.directory;

import io.github.aztopo.model.InputException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out once, when it is first needed. */
final class Lazy<T> {
  /** Thrown where working out a value needs that same value. */
  static final class CycleException extends InputException {
    CycleException(Object subject) {
      super(subject + " depends on itself. Break the cycle of references.");
    }
  }

  private final Object subject;
  private final Supplier<T> work;
  private @Nullable T value;
  private boolean working;

  /** {@code subject} is printed only if there is a cycle. */
  Lazy(Object subject, Supplier<T> work) {
    this.subject = subject;
    this.work = work;
  }

  T get() {
    if (value == null) {
      if (working) {
        throw new CycleException(subject);
      }
      working = true;
      try {
        value = work.get();
      } finally {
        working = false;
      }
    }
    return value;
  }
}
