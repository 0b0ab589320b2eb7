package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import java.util.Optional;

/**
 * One membership of a pool, a NAT rule, a NAT pool or an application security group, whichever way
 * it was declared.
 *
 * @param target what it joins
 * @param given what the declaration names: an IP configuration, a pool address or a scale set. An
 *     address or a host name in an application gateway's pool is a pool address with no parent,
 *     named like {@code [10.0.0.4]}.
 * @param end what gets the packets: for a pool address, the IP configuration, frontend or service
 *     that has the address, where there is one. Otherwise {@code given}.
 * @param machine the VM behind an IP configuration or, with none in the input, its NIC. Otherwise
 *     {@code end}.
 * @param association its declaration, if that is an association
 * @param template the IP configuration through which a scale set joins
 */
public record Member(
    Ref<?> target,
    Ref<?> given,
    Ref<?> end,
    Ref<?> machine,
    AdminState adminState,
    Optional<Association> association,
    Optional<ScaleSetIpConfiguration> template) {
  /** An operator's override of the health probe. */
  public enum AdminState {
    NONE,
    /** It gets new connections even when its probe fails. */
    UP,
    /** It is drained: it gets no new connections. */
    DOWN,
    /** It may be drained. */
    UNKNOWN
  }

  /** Its NIC, if it ends at an IP configuration. */
  public Optional<Ref<Nic>> nic() {
    return end.type() == IP_CONFIGURATION ? Optional.of(end.parent(NIC)) : Optional.empty();
  }

  /** Whether the input shows no VM, scale set or frontend behind it. */
  public boolean isUnattached() {
    return machine.type() != VM && machine.type() != SCALE_SET && !endsAtFrontend();
  }

  /** Whether it is the frontend of a load balancer or of an application gateway. */
  public boolean endsAtFrontend() {
    return TrafficGraph.isFrontend(end);
  }

  Member withAdminState(AdminState state) {
    return new Member(target, given, end, machine, state, association, template);
  }
}
