package io.github.aztopo.rules.azure;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Frontend;
import org.jspecify.annotations.Nullable;

/** Whether a load balancer is reached at public or at private addresses. */
enum Exposure {
  PUBLIC("public"),
  INTERNAL("internal");

  private final String word;

  Exposure(String word) {
    this.word = word;
  }

  /** That of a frontend. Null unless it has exactly one of a subnet and a public address. */
  static @Nullable Exposure of(Frontend frontend) {
    if (frontend.isPublic() == frontend.subnet().isPresent()) {
      return null;
    }
    return frontend.isPublic() ? PUBLIC : INTERNAL;
  }

  /** A frontend that shows neither a subnet nor a public address may have an unknown one. */
  @CanIgnoreReturnValue
  static boolean requireKnown(Check check, Frontend frontend) {
    return frontend.isPublic()
        || frontend.subnet().isPresent()
        || check.requireKnown(
            frontend, Frontend.SUBNET, Frontend.PUBLIC_IP, Frontend.PUBLIC_IP_PREFIX_ID);
  }

  @Override
  public String toString() {
    return word;
  }
}
