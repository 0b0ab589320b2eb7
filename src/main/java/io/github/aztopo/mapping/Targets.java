package io.github.aztopo.mapping;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Streams;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.PoolMembers;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds what a target's text means, and its address family. */
final class Targets {
  /** A target that exists, with its address family if anything tells it. */
  record Target(Ref<? extends AssociationTarget> id, Optional<IpVersion> version) {}

  private final Topology topology;
  private final Map<Ref<?>, Target> described = new HashMap<>();
  private final ImmutableListMultimap<ResourceType<?>, Unplaced> unplaced;
  private final ListMultimap<Ref<?>, Ref<?>> declaredPools = ArrayListMultimap.create();

  Targets(Topology topology) {
    this.topology = topology;
    this.unplaced =
        Multimaps.index(
            topology.unplaced().stream().filter(it -> !it.isAssociation()).toList(),
            it -> it.type().orElseThrow());
    for (External external : topology.externals()) {
      if (external.id().type() == POOL || external.id().type() == APP_GATEWAY_POOL) {
        declaredPools.put(external.id().root(), external.id());
      }
    }
  }

  /**
   * The prefix that a target lacks, if it names no load balancer but does name an application
   * gateway or an application security group.
   */
  Optional<String> impliedPrefix(Ref<?> written) {
    if (written.root().type() != LOAD_BALANCER
        || written.type() == NAT_RULE
        || written.subscription().isPresent()
        || !topology.candidates(written.root()).isEmpty()) {
      return Optional.empty();
    }
    boolean fitsAGroup = written.resourceGroup().isEmpty();
    List<String> prefixes =
        Stream.of(TargetSyntax.GATEWAY, TargetSyntax.SECURITY_GROUP)
            .filter(prefix -> fitsAGroup || prefix.equals(TargetSyntax.GATEWAY))
            .filter(
                prefix ->
                    !topology.candidates(TargetSyntax.withPrefix(prefix, written).root()).isEmpty())
            .toList();
    if (prefixes.size() > 1) {
      throw new InputException(
          written
              + " is an application gateway and an application security group. Write "
              + String.join(" or ", Lists.transform(prefixes, prefix -> prefix + written))
              + ".");
    }
    return prefixes.stream().findFirst().filter(unused -> isAbsent(written));
  }

  /** Whether the input has no such resource, and nothing unplaced could turn out to be it. */
  boolean isAbsent(Ref<?> written) {
    Ref<?> balancer = written.parent().orElse(written);
    boolean exact =
        balancer.subscription().isPresent() || topology.candidates(balancer).contains(balancer);
    if (balancer.type().parent().isEmpty() && !exact) {
      refuseNamesakes(balancer);
    }
    boolean absent =
        topology.candidates(written).isEmpty() && topology.status(written) == RefStatus.DANGLING;
    if (absent) {
      refuseGenerated(topology.candidates(balancer).isEmpty() ? balancer : written);
    }
    if (absent || (written.type() == NAT_RULE && written.parent().isEmpty())) {
      refuseNamesakes(written);
    }
    return absent;
  }

  private void refuseGenerated(Ref<?> missing) {
    for (Resource resource : topology.all(missing.type())) {
      Ref<?> id = resource.id();
      if (id.couldBe(missing)) {
        throw Unknowns.whether(
            "the " + id.type() + " " + id.withoutSubscription().text() + " is " + missing.text());
      }
    }
  }

  private void refuseNamesakes(Ref<?> written) {
    Unknowns.refuse(
        unplaced.get(written.type()),
        it -> it.name().map(name -> Holes.couldBeSameName(name, written.name())).orElse(true));
  }

  /**
   * The target meant.
   *
   * @throws InputException if there is not exactly one
   */
  Target resolve(Ref<?> written) {
    written.parent().ifPresent(parent -> checkParent(written, parent));
    Ref<?> id = topology.resolve(written);
    if (id.type() == NAT_RULE) {
      return natRule(id.as(NAT_RULE));
    }
    if (id.type() == APPLICATION_SECURITY_GROUP) {
      return new Target(id.as(APPLICATION_SECURITY_GROUP), Optional.of(IpVersion.IPV4));
    }
    Ref<?> named = id.parent().isPresent() ? id : onlyPool(id);
    if (named.type() == APP_GATEWAY_POOL) {
      return new Target(named.as(APP_GATEWAY_POOL), Optional.of(IpVersion.IPV4));
    }
    Ref<BackendPool> pool = named.as(POOL);
    return described.computeIfAbsent(pool, unused -> new Target(pool, versionOf(pool)));
  }

  /** Blames the half of LB/POOL that is wrong. */
  private void checkParent(Ref<?> written, Ref<?> parent) {
    if (!topology.candidates(written).isEmpty() || written.subscription().isPresent()) {
      return;
    }
    if (written.type() == POOL
        && parent.resourceGroup().isEmpty()
        && !topology.candidates(Ref.of(LOAD_BALANCER, parent.name(), written.name())).isEmpty()) {
      throw new InputException(
          "A target in two parts is LB/POOL. With a resource group, write " + written + "/POOL.");
    }
    Ref<?> balancer = topology.resolve(parent);
    if (written.type() == POOL
        && topology.find(balancer.child(NAT_RULE, written.name())).isPresent()) {
      throw new InputException(
          written
              + " is a NAT rule, not a pool. Pair with it in a mapping file, with natPairing, or in Java, with asNatPairing.");
    }
    List<String> names =
        Lists.transform(topology.children(balancer, written.type()), Resource::name);
    throw new InputException(
        "The "
            + balancer.type()
            + " "
            + topology.displayName(balancer)
            + " has no "
            + written.type()
            + " \""
            + written.name()
            + "\"."
            + (names.isEmpty() ? " Add one." : Names.suggest(written.name(), names)));
  }

  private Ref<?> onlyPool(Ref<?> balancer) {
    ResourceType<?> type = TargetSyntax.poolsOf(balancer.type()).orElseThrow();
    Unknowns.refuse(unplaced.get(type), it -> it.couldConcern(balancer));
    if (topology.find(balancer).orElse(null) instanceof ApplicationGateway gateway
        && !gateway.external()
        && !gateway.knows(ApplicationGateway.POOLS)) {
      throw new InputException(
          "The pools of " + topology.displayName(balancer) + " are not known. " + Unknowns.REMEDY);
    }
    List<Ref<?>> pools = new ArrayList<>(declaredPools.get(balancer));
    topology.children(balancer, type).forEach(pool -> pools.add(pool.id()));
    String name = topology.displayName(balancer);
    String choices =
        Names.list(pools.stream().sorted(Ref::compareTo).map(topology::displayName).toList());
    if (topology.status(balancer) != RefStatus.RESOLVED) {
      throw new InputException(
          "The "
              + balancer.type()
              + " "
              + name
              + " is managed elsewhere, so it may have pools that the input lacks. Name the pool: "
              + (pools.isEmpty() ? name + "/POOL" : choices)
              + ".");
    }
    if (pools.size() != 1) {
      throw new InputException(
          "The "
              + balancer.type()
              + " "
              + name
              + " has "
              + (pools.isEmpty()
                  ? "no backend pool. Add one."
                  : pools.size() + " pools. Name one: " + choices + "."));
    }
    return pools.get(0);
  }

  private Target natRule(Ref<NatRule> id) {
    Optional<NatRule> rule = topology.find(id);
    if (rule.flatMap(NatRule::pool).isPresent()) {
      throw new InputException(
          "The NAT rule "
              + topology.displayName(id)
              + " gives a range of ports to a pool. Send the VMs to that pool instead.");
    }
    return new Target(id, rule.flatMap(it -> versionOf(Stream.of(it.frontend()))));
  }

  private Optional<IpVersion> versionOf(Ref<BackendPool> pool) {
    Stream<Ref<Frontend>> outbound =
        topology.referrers(pool, OUTBOUND_RULE).stream().flatMap(rule -> rule.frontends().stream());
    return versionOf(Stream.concat(topology.frontendsOf(pool).stream(), outbound))
        .or(() -> versionOfMembers(pool));
  }

  private Optional<IpVersion> versionOf(Stream<Ref<Frontend>> frontends) {
    return unanimous(
        frontends.flatMap(
            frontend -> topology.find(frontend).flatMap(topology::versionOf).stream()));
  }

  private Optional<IpVersion> versionOfMembers(Ref<BackendPool> pool) {
    PoolMembers members = topology.membersOf(pool);
    return unanimous(
        Streams.concat(
            members.ipConfigurations().stream()
                .flatMap(id -> topology.find(id).stream())
                .filter(it -> it.knows("version"))
                .map(IpConfiguration::version),
            members.addresses().stream()
                .flatMap(member -> member.address().stream())
                .map(IpAddress::version),
            members.scaleSets().stream()
                .flatMap(set -> set.ipConfigurations().stream())
                .filter(it -> it.pools().contains(pool))
                .map(ScaleSetIpConfiguration::version)));
  }

  private static Optional<IpVersion> unanimous(Stream<IpVersion> versions) {
    List<IpVersion> distinct = versions.distinct().toList();
    return distinct.size() == 1 ? Optional.of(distinct.get(0)) : Optional.empty();
  }
}
