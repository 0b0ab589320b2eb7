package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.unknown.UnknownReads;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Follows hops backwards, to the frontends and public IPs through which traffic comes in. */
public final class Entries {
  private final TrafficGraph graph;
  private final Topology topology;
  private final Gaps gaps;

  /** Kept, so that the rules of a pool are followed once however many members it has. */
  private final Map<Ref<?>, Found<Ref<?>>> publicByTarget = new ConcurrentHashMap<>();

  private final Supplier<Joins> allJoins;
  private final Supplier<Joins> gatewayJoins;
  private final Supplier<Joins> publicJoins;

  Entries(TrafficGraph graph) {
    this.graph = graph;
    this.topology = graph.topology();
    this.gaps = graph.gaps();
    this.allJoins = UnknownReads.memoize(() -> new Joins(graph, target -> true));
    this.gatewayJoins =
        UnknownReads.memoize(() -> new Joins(graph, target -> target.type() == APP_GATEWAY_POOL));
    this.publicJoins =
        UnknownReads.memoize(() -> new Joins(graph, target -> !publicOfTarget(target).isNothing()));
  }

  /** The frontends whose rules lead to a pool, a NAT rule or a NAT pool. */
  public Found<Ref<?>> frontendsOf(Ref<?> target) {
    Found.Builder<Ref<?>> frontends = new Found.Builder<>();
    Found<Hop> hops = graph.into(target);
    hops.mayBeMore().ifPresent(frontends::mayBeMore);
    for (Hop hop : hops.known()) {
      if (TrafficGraph.isFrontend(hop.from())) {
        frontends.add(hop.from());
      } else {
        frontends.addAll(frontendsOf(hop.from()));
      }
    }
    return frontends.build();
  }

  /** The ways in to a VM: its own public IPs, and the frontends whose rules reach it. */
  Found<Ref<?>> of(Vm vm) {
    Found.Builder<Ref<?>> entries = new Found.Builder<>();
    entries.addAll(ownAddresses(vm));
    Found<Ref<?>> targets = allJoins.get().of(vm);
    targets.mayBeMore().ifPresent(entries::mayBeMore);
    targets.known().forEach(target -> entries.addAll(frontendsOf(target)));
    return entries.build();
  }

  /**
   * The public IPs and public frontends through which the internet reaches a VM, a NIC, a scale
   * set, a pool, a load balancer or a gateway. A scale set stands for the public IPs of its own
   * instances.
   */
  public Found<Ref<?>> publicOf(Resource resource) {
    Found.Builder<Ref<?>> entries = new Found.Builder<>();
    if (resource instanceof LoadBalancer || resource instanceof ApplicationGateway) {
      entries.addAll(publicFrontendsOf(resource.id()));
    } else if (Gaps.TARGETS.contains(resource.id().type())) {
      entries.addAll(publicOfTarget(resource.id()));
    } else {
      Found<Ref<?>> targets = publicJoins.get().of(resource);
      targets.mayBeMore().ifPresent(entries::mayBeMore);
      targets.known().forEach(target -> entries.addAll(publicOfTarget(target)));
      entries.addAll(ownAddresses(resource));
    }
    gaps.passedOver(PassedOver.PUBLIC_ENTRY).ifPresent(entries::mayBeMore);
    return entries.build();
  }

  private Found<Ref<?>> ownAddresses(Resource machine) {
    Found.Builder<Ref<?>> addresses = new Found.Builder<>();
    for (Ref<Nic> nic : Joins.nicsOf(machine)) {
      List<IpConfiguration> configurations = topology.children(nic, IP_CONFIGURATION);
      if (gaps.moreChildren(nic, IP_CONFIGURATION).isPresent()
          || !configurations.stream()
              .allMatch(it -> it.publicIp().isPresent() || it.knows(IpConfiguration.PUBLIC_IP))) {
        addresses.mayBeMore("it is not known whether " + gaps.named(nic) + " has a public IP");
      }
      configurations.forEach(it -> it.publicIp().ifPresent(addresses::add));
    }
    if (machine instanceof ScaleSet set
        && set.ipConfigurations().stream().anyMatch(ScaleSetIpConfiguration::publicIpPerInstance)) {
      addresses.add(set.id());
    }
    return addresses.build();
  }

  private Found<Ref<?>> publicOfTarget(Ref<?> target) {
    return publicByTarget.computeIfAbsent(target, this::follow);
  }

  private Found<Ref<?>> follow(Ref<?> target) {
    Found.Builder<Ref<?>> entries = new Found.Builder<>();
    climb(target, new HashSet<>(), entries);
    Found<Ref<?>> found = entries.build();
    // Whatever its rules are, a load balancer with only private frontends lets nothing in.
    return found.known().isEmpty()
            && target.parent().map(this::publicFrontendsOf).filter(Found::isNothing).isPresent()
        ? new Found<>(ImmutableList.of(), Optional.empty())
        : found;
  }

  private Found<Ref<?>> publicFrontendsOf(Ref<?> owner) {
    Found.Builder<Ref<?>> entries = new Found.Builder<>();
    ResourceType<?> type = owner.type() == LOAD_BALANCER ? FRONTEND : APP_GATEWAY_FRONTEND;
    if (topology.find(owner).filter(found -> found.knows(type.holder().orElseThrow())).isEmpty()) {
      entries.mayBeMore("the frontends of " + gaps.named(owner) + " are not known");
    }
    topology.find(owner).stream()
        .flatMap(found -> topology.children(found.id(), type).stream())
        .forEach(
            frontend -> enter(frontend.id(), Optional.of(Ports.ANY), new HashSet<>(), entries));
    return entries.build();
  }

  /** Adds the public frontends above a pool, a rule or anything between them. */
  private void climb(Ref<?> node, Set<Hop> seen, Found.Builder<Ref<?>> entries) {
    Found<Hop> hops = graph.into(node);
    for (Hop hop : hops.known()) {
      if (!TrafficGraph.isFrontend(hop.from())) {
        climb(hop.from(), seen, entries);
      } else if (seen.add(hop)) {
        enter(hop.from(), hop.ports(), seen, entries);
      }
    }
    hops.mayBeMore().ifPresent(entries::mayBeMore);
  }

  /**
   * Adds a frontend if it is public, or else the entries of the gateways that call it on those
   * ports.
   */
  private void enter(
      Ref<?> id, Optional<Ports> ports, Set<Hop> seen, Found.Builder<Ref<?>> entries) {
    Resource frontend = topology.find(id).orElse(null);
    if (frontend == null) {
      entries.mayBeMore(gaps.why(id));
    } else if ((frontend instanceof Frontend it && it.isPublic())
        || (frontend instanceof AppGatewayFrontend other && other.publicIp().isPresent())) {
      entries.add(id);
    } else if (frontend.references().stream().noneMatch(link -> link.type() == SUBNET)) {
      entries.mayBeMore("it is not known whether " + gaps.named(id) + " is public");
    } else {
      Found<Ref<?>> pools = gatewayJoins.get().of(frontend);
      pools.mayBeMore().ifPresent(entries::mayBeMore);
      pools.known().stream()
          .filter(pool -> pool.type() == APP_GATEWAY_POOL)
          .forEach(pool -> call(pool, id, ports, seen, entries));
    }
  }

  private void call(
      Ref<?> pool,
      Ref<?> frontend,
      Optional<Ports> ports,
      Set<Hop> seen,
      Found.Builder<Ref<?>> entries) {
    Found<Hop> calls = graph.into(pool);
    calls.mayBeMore().ifPresent(entries::mayBeMore);
    for (Hop hop : calls.known()) {
      if (ports.isEmpty() || hop.ports().isEmpty()) {
        entries.mayBeMore(
            "it is not known on which port " + gaps.named(pool) + " calls " + gaps.named(frontend));
      } else if (hop.ports().get().overlaps(ports.get())) {
        climb(hop.from(), seen, entries);
      }
    }
  }
}
