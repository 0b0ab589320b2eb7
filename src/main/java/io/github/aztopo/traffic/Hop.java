package io.github.aztopo.traffic;

import io.github.aztopo.model.Ref;
import java.util.Optional;

/**
 * One step of inbound traffic. Either end may be external, dangling or unknown.
 *
 * @param ports where its packets are addressed: the frontend ports on the way into a rule, the
 *     backend port on the way out, and {@link Ports#ANY} where the step does not look at ports.
 *     Empty if the input does not tell.
 */
public record Hop(Ref<?> from, Ref<?> to, Optional<Ports> ports) {
  static Hop of(Ref<?> from, Ref<?> to) {
    return new Hop(from, to, Optional.of(Ports.ANY));
  }
}
