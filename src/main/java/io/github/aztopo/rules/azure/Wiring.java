package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Addresses;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The traffic graph's members, summed up by load balancer, pool and NIC once for all rules. */
final class Wiring {
  private static final Ref<VirtualNetwork> UNKNOWN_NETWORK = Ref.unknown(NETWORK);

  private final Topology topology;
  private final Addresses addresses;
  private final Map<Ref<LoadBalancer>, Balancer> balancers = new LinkedHashMap<>();
  private final Map<Ref<BackendPool>, Pool> pools = new HashMap<>();
  private final Map<Ref<?>, Ref<VirtualNetwork>> networks = new HashMap<>();
  private final List<Attachment> attachments = new ArrayList<>();

  /** By NIC or, for a scale set, by its ID and the name of the NIC template. */
  private final Map<Object, Attachment> attachmentsByNic;

  /** An IP configuration, or the scale set that has it, with the pools and NAT rules it joins. */
  record Joiner(Ref<?> id, List<Ref<?>> targets) {}

  /** A NIC, or a scale set for one of its NICs, with the load balancers that it refers to. */
  record Attachment(Ref<?> id, List<Joiner> joiners, List<Balancer> balancers) {
    Attachment(Ref<?> id) {
      this(id, new ArrayList<>(1), new ArrayList<>(1));
    }
  }

  Wiring(TrafficGraph traffic) {
    this.topology = traffic.topology();
    this.addresses = traffic.addresses();
    this.attachmentsByNic = Maps.newHashMapWithExpectedSize(topology.associations().size());
    for (LoadBalancer balancer : topology.all(LOAD_BALANCER)) {
      balancer(balancer.id());
    }
    for (ResourceType<?> type :
        List.of(LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, OUTBOUND_RULE, PROBE)) {
      for (Resource child : topology.all(type)) {
        balancer(child.id().parent(LOAD_BALANCER));
      }
    }
    for (BackendPool pool : topology.all(POOL)) {
      register(pool.id());
    }
    Member previous = null;
    for (Member member : traffic.members().all()) {
      if (member.target().type().parent().orElse(null) != LOAD_BALANCER) {
        continue;
      } else if (member.given().type() == POOL_ADDRESS) {
        // One address is one backend, even if several NICs claim it.
        if (previous == null || !previous.given().equals(member.given())) {
          register(member.target().as(POOL)).add(addressBackend(member));
        }
      } else if (!member.given().isUnknown() && exists(member.target())) {
        join(member, previous);
      } else {
        continue;
      }
      previous = member;
    }
  }

  Collection<Balancer> balancers() {
    return balancers.values();
  }

  /** The NICs and scale sets that join anything. */
  List<Attachment> attachments() {
    return attachments;
  }

  List<Balancer> balancersOf(Ref<Nic> nic) {
    Attachment attachment = attachmentsByNic.get(nic);
    return attachment == null ? List.of() : attachment.balancers();
  }

  /** What the input puts in a pool, which for an unknown or dangling one is nothing. */
  Pool pool(Ref<BackendPool> id) {
    Pool pool = pools.get(id);
    return pool != null ? pool : new Pool(id);
  }

  /** The network of a subnet. It is unknown for a mistyped name, which proves nothing. */
  Ref<VirtualNetwork> networkOf(Optional<Ref<Subnet>> subnet) {
    if (subnet.isEmpty()) {
      return UNKNOWN_NETWORK;
    }
    Ref<VirtualNetwork> network = networks.get(subnet.get());
    if (network == null) {
      network = unlessDangling(subnet.get().parent(NETWORK));
      networks.put(subnet.get(), network);
    }
    return network;
  }

  private Ref<VirtualNetwork> unlessDangling(Ref<VirtualNetwork> network) {
    return topology.status(network) == RefStatus.DANGLING ? UNKNOWN_NETWORK : network;
  }

  @CanIgnoreReturnValue
  Balancer balancer(Ref<LoadBalancer> id) {
    Balancer balancer = balancers.get(id);
    if (balancer == null) {
      balancer = new Balancer(topology, id);
      balancers.put(id, balancer);
    }
    return balancer;
  }

  @CanIgnoreReturnValue
  private Pool register(Ref<BackendPool> id) {
    Pool pool = pools.get(id);
    if (pool == null) {
      pool = new Pool(id);
      pools.put(id, pool);
      balancer(id.parent(LOAD_BALANCER)).pools.add(pool);
    }
    return pool;
  }

  private boolean exists(Ref<?> target) {
    RefStatus status = topology.status(target);
    return status == RefStatus.RESOLVED || status == RefStatus.EXTERNAL;
  }

  /** The memberships of one IP configuration come one after another. */
  private void join(Member member, @Nullable Member previous) {
    ScaleSetIpConfiguration template = member.template().orElse(null);
    Ref<?> holder = template == null ? member.given().parent(NIC) : member.given();
    Object key = template == null ? holder : List.of(holder, template.nic());
    Attachment attachment = attachmentsByNic.get(key);
    if (attachment == null) {
      attachment = new Attachment(holder);
      attachmentsByNic.put(key, attachment);
      if (template == null || topology.status(holder) == RefStatus.RESOLVED) {
        attachments.add(attachment);
      }
    }
    List<Joiner> joiners = attachment.joiners();
    if (previous == null
        || !previous.given().equals(member.given())
        || !previous.template().equals(member.template())) {
      joiners.add(new Joiner(member.given(), new ArrayList<>(1)));
    }
    joiners.get(joiners.size() - 1).targets().add(member.target());
    Balancer balancer = balancer(member.target().parent(LOAD_BALANCER));
    if (!attachment.balancers().contains(balancer)) {
      attachment.balancers().add(balancer);
    }
    if (member.target().type() == POOL) {
      Pool pool = register(member.target().as(POOL));
      pool.add(template == null ? nicBackend(member) : scaleSetBackend(member, template, pool));
    }
  }

  private Backend nicBackend(Member member) {
    IpConfiguration configuration = topology.find(member.given().as(IP_CONFIGURATION)).orElse(null);
    if (configuration == null) {
      return new Backend(member, null, Verdict.UNKNOWN, UNKNOWN_NETWORK, 1);
    }
    return new Backend(
        member,
        configuration.knows(IpConfiguration.VERSION) ? configuration.version() : null,
        isSecondary(configuration),
        networkOf(addresses.subnetOf(configuration)),
        1);
  }

  /** It is secondary only where another is primary, whatever a plan leaves unknown. */
  private Verdict isSecondary(IpConfiguration configuration) {
    if (configuration.primary()) {
      return Verdict.NO;
    }
    Nic nic = topology.find(configuration.nic()).orElseThrow();
    return nic.primaryIpConfiguration().isPresent() ? Verdict.YES : Verdict.UNKNOWN;
  }

  private Backend addressBackend(Member member) {
    PoolAddress address = topology.find(member.given().as(POOL_ADDRESS)).orElseThrow();
    return new Backend(
        member,
        address.address().map(IpAddress::version).orElse(null),
        Verdict.NO,
        unlessDangling(addresses.networkOf(address).orElse(UNKNOWN_NETWORK)),
        1);
  }

  private Backend scaleSetBackend(Member member, ScaleSetIpConfiguration template, Pool pool) {
    ScaleSet set = topology.find(member.given().as(SCALE_SET)).orElseThrow();
    if (set.instances().isEmpty()) {
      pool.markUncounted(set.id());
    }
    return new Backend(
        member,
        template.version(),
        Verdict.of(!template.primary()),
        networkOf(template.subnet()),
        set.instances().orElse(0));
  }
}
