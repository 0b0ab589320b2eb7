package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.unknown.UnknownReads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
  private final Supplier<Joins> publicJoins;

  Entries(TrafficGraph graph) {
    this.graph = graph;
    this.topology = graph.topology();
    this.gaps = graph.gaps();
    this.allJoins = UnknownReads.memoize(() -> new Joins(graph, target -> true));
    this.publicJoins =
        UnknownReads.memoize(() -> new Joins(graph, target -> !publicOfTarget(target).isNothing()));
  }

  /** The frontends whose rules lead to a pool, a NAT rule or a NAT pool. */
  public Found<Ref<?>> frontendsOf(Ref<?> target) {
    Found.Builder<Ref<?>> frontends = new Found.Builder<>();
    Found<Hop> hops = graph.into(target);
    hops.mayBeMore().ifPresent(frontends::mayBeMore);
    for (Hop hop : hops.known()) {
      if (hop.from().type() == FRONTEND) {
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
   * set, a pool or a load balancer. A scale set stands for the public IPs of its own instances.
   */
  public Found<Ref<?>> publicOf(Resource resource) {
    Found.Builder<Ref<?>> entries = new Found.Builder<>();
    if (resource instanceof LoadBalancer) {
      return publicFrontendsOf(resource.id());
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
    Found<Ref<?>> entries = onlyPublic(frontendsOf(target));
    // Whatever its rules are, a load balancer with only private frontends lets nothing in.
    return entries.known().isEmpty()
            && target.parent().map(this::publicFrontendsOf).filter(Found::isNothing).isPresent()
        ? new Found<>(ImmutableList.of(), Optional.empty())
        : entries;
  }

  private Found<Ref<?>> publicFrontendsOf(Ref<?> owner) {
    Found.Builder<Ref<?>> frontends = new Found.Builder<>();
    if (topology.find(owner).filter(found -> found.knows("frontends")).isEmpty()) {
      frontends.mayBeMore("the frontends of " + gaps.named(owner) + " are not known");
    }
    topology.children(owner, FRONTEND).forEach(frontend -> frontends.add(frontend.id()));
    return onlyPublic(frontends.build());
  }

  private Found<Ref<?>> onlyPublic(Found<Ref<?>> frontends) {
    Found.Builder<Ref<?>> entries = new Found.Builder<>();
    for (Ref<?> id : frontends.known()) {
      if (!(topology.find(id).orElse(null) instanceof Frontend frontend)) {
        entries.mayBeMore(gaps.why(id));
      } else if (frontend.isPublic()) {
        entries.add(id);
      } else if (frontend.subnet().isEmpty()) {
        entries.mayBeMore("it is not known whether " + gaps.named(id) + " is public");
      }
    }
    frontends.mayBeMore().ifPresent(entries::mayBeMore);
    return entries.build();
  }
}
