package io.github.aztopo.reach.engine;

import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;

import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.Reachability;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes hops, and names the resources in them. */
final class Wording {
  /** The advice where the input leaves something out. */
  static final String ADD_INPUT =
      "Add the input that defines it, or ask about a state, where it is decided.";

  private final Topology topology;

  Wording(Topology topology) {
    this.topology = topology;
  }

  /** Such as {@code subnet main/web}. */
  String named(Ref<?> id) {
    return id.isUnknown() ? "an unknown " + id.type() : id.type() + " " + topology.displayName(id);
  }

  Hop hop(
      Hop.Kind kind,
      Reachability verdict,
      Ref<?> resource,
      @Nullable String rule,
      String reason,
      @Nullable String advice) {
    return new Hop(
        kind,
        verdict,
        resource,
        topology.displayName(resource),
        Optional.ofNullable(rule),
        originOf(resource),
        reason,
        Optional.ofNullable(advice));
  }

  Gate allowed(Hop.Kind kind, Ref<?> resource, Supplier<String> reason) {
    return Gate.of(ALLOWED, () -> hop(kind, ALLOWED, resource, null, reason.get(), null));
  }

  Gate blocked(Hop.Kind kind, Ref<?> resource, Supplier<String> reason, String advice) {
    return Gate.of(BLOCKED, () -> hop(kind, BLOCKED, resource, null, reason.get(), advice));
  }

  Gate unknown(Hop.Kind kind, Ref<?> resource, Supplier<String> reason, String advice) {
    return Gate.of(UNKNOWN, () -> hop(kind, UNKNOWN, resource, null, reason.get(), advice));
  }

  /** Unknown because of a gap in the input. */
  Gate missing(Hop.Kind kind, Ref<?> resource, String reason) {
    return unknown(kind, resource, () -> reason, ADD_INPUT);
  }

  private Optional<Origin> originOf(Ref<?> id) {
    return id.isUnknown()
        ? Optional.empty()
        : topology.originOf(id).or(() -> id.parent().flatMap(this::originOf));
  }
}
