package io.github.aztopo.reach;

import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import java.util.Optional;

/**
 * One decision on a packet's way.
 *
 * @param resource what decides: a security rule, a route, a peering, a load-balancing rule and so
 *     on. For one of Azure's default rules it is the security group, and for a system route the
 *     subnet.
 * @param resourceName its {@linkplain io.github.aztopo.model.Topology#displayName display name}
 * @param rule the name of the deciding security rule, default or not
 * @param origin where the resource was declared
 * @param reason what happens here, as a clause without a full stop
 * @param advice what to change if it is blocked here, or what would settle it if it is unknown
 */
public record Hop(
    Kind kind,
    Reachability verdict,
    Ref<?> resource,
    String resourceName,
    Optional<String> rule,
    Optional<Origin> origin,
    String reason,
    Optional<String> advice) {

  /** What is being decided. */
  public enum Kind {
    /** A security group judges the packet. */
    SECURITY_RULE,
    /** Traffic from the internet meets neither a subnet's nor a NIC's security group. */
    NO_SECURITY_GROUP,
    /** The sender's routes choose where it goes. */
    ROUTE,
    /** It crosses to another network. */
    PEERING,
    /** The receiver's routes choose where the reply goes. */
    REPLY,
    /** A member's health probe must get through. */
    PROBE,
    /** It needs a public address to leave Azure. */
    WAY_OUT,
    /** A public IP, a load balancer, a gateway or Traffic Manager passes it on. */
    FORWARDING
  }

  /** Its origin as {@code FILE:LINE} where the input tells that, or else as a Terraform address. */
  public Optional<String> place() {
    return origin.map(
        it ->
            it.file().isPresent() && it.line().isPresent()
                ? it.file().get() + ":" + it.line().getAsInt()
                : it.toString());
  }

  /** The reason. */
  @Override
  public String toString() {
    return reason;
  }
}
