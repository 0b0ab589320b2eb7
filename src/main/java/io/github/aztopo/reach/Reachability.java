package io.github.aztopo.reach;

import java.util.Locale;

/** Whether traffic gets through Azure's network. The guest's own firewall is not judged. */
public enum Reachability {
  /** Some packet certainly gets through, and is answered. */
  ALLOWED,
  /** It depends on something that the input does not tell. */
  UNKNOWN,
  /** No packet can get through and be answered. */
  BLOCKED;

  /** {@code allowed}, {@code unknown} or {@code blocked}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
