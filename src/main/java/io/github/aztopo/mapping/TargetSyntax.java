package io.github.aztopo.mapping;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.POOL;

import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import java.util.List;
import java.util.Optional;

/** How a rule's target is written. */
final class TargetSyntax {
  static final String GATEWAY = "gateway:";
  static final String SECURITY_GROUP = "asg:";

  private TargetSyntax() {}

  /** What a target names as written: something to join, or what has pools. */
  static Ref<?> parse(String text, boolean natRule) {
    if (natRule) {
      return Ref.parse(NAT_RULE, text);
    }
    if (text.startsWith(SECURITY_GROUP)) {
      return Ref.parse(APPLICATION_SECURITY_GROUP, text.substring(SECURITY_GROUP.length()).strip());
    }
    if (text.startsWith(GATEWAY)) {
      return ownerOrPool(text.substring(GATEWAY.length()).strip(), APPLICATION_GATEWAY);
    }
    return Ref.tryParseId(text)
        .filter(
            id ->
                List.of(APPLICATION_GATEWAY, APPLICATION_SECURITY_GROUP).contains(id.root().type()))
        .filter(id -> id.parent().isEmpty() || id.type() == APP_GATEWAY_POOL)
        .orElseGet(() -> ownerOrPool(text, LOAD_BALANCER));
  }

  private static Ref<?> ownerOrPool(String text, ResourceType<?> owner) {
    boolean whole =
        text.indexOf('/') < 0 || Ref.tryParseId(text).filter(id -> id.type() == owner).isPresent();
    ResourceType<?> type = whole ? owner : poolsOf(owner).orElseThrow();
    return Ref.parse(type, text);
  }

  /** The type of the pools of a load balancer or a gateway. Empty for any other type. */
  static Optional<ResourceType<? extends AssociationTarget>> poolsOf(ResourceType<?> owner) {
    if (owner == LOAD_BALANCER) {
      return Optional.of(POOL);
    }
    return owner == APPLICATION_GATEWAY ? Optional.of(APP_GATEWAY_POOL) : Optional.empty();
  }

  /** What was read as a load balancer or its pool, read with a prefix instead. */
  static Ref<?> withPrefix(String prefix, Ref<?> written) {
    return parse(prefix + written.text(), false);
  }
}
