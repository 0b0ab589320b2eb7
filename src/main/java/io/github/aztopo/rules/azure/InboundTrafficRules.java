package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.reach.Answer;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import io.github.aztopo.reach.TrafficPath;
import io.github.aztopo.reach.engine.Group;
import io.github.aztopo.reach.engine.Network;
import io.github.aztopo.reach.engine.ParsedRule;
import io.github.aztopo.reach.engine.Party;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Listener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Load balancers and security rules that deploy, but whose traffic never arrives. */
final class InboundTrafficRules extends Chapter {
  private static final Scope BALANCED =
      Scope.ofMembersAnd(NIC, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL)
          .via(LoadBalancingRule.POOLS, NatRule.POOL, Frontend.PUBLIC_IP, Frontend.SUBNET);

  private final AzureRule withoutGroup =
      warning(
          "standard-without-nsg",
          Sources.LB_OVERVIEW,
          BALANCED,
          "The members behind a public Standard load balancer's rules have a security group, on their subnet or their NIC. Without one Azure keeps them closed.",
          "Attach a security group that allows the backend ports.");
  private final AzureRule probeBlocked =
      warning(
          "probe-blocked",
          Sources.LB_PROBES,
          BALANCED,
          "Security groups let a load-balancing rule's probe reach its members.",
          "Allow AzureLoadBalancer to the probe's port, ahead of the rule that denies it.");
  private final AzureRule portBlocked =
      warning(
          "rule-port-blocked",
          Sources.SECURITY_GROUPS,
          BALANCED,
          "Security groups let some client reach the backend port of each load-balancing rule and NAT rule.",
          "Allow the backend port, and not the frontend port, from the clients. AzureLoadBalancer stands only for probes.");
  private final AzureRule layersDisagree =
      warning(
          "nsg-layers-disagree",
          Scope.of(SECURITY_GROUP, SECURITY_RULE, SUBNET, NIC, SCALE_SET)
              .via(Nic.SECURITY_GROUP, Subnet.SECURITY_GROUP, IpConfiguration.SUBNET),
          "What an inbound rule allows from the internet or from listed addresses is not denied, for every machine that it covers, by the other of the subnet's and the NIC's security groups.",
          "Allow it in both groups, or keep a group on only one of the subnet and the NIC.");
  private final AzureRule shadowed =
      warning(
          "nsg-rule-shadowed",
          Sources.SECURITY_GROUPS,
          Scope.of(SECURITY_GROUP, SECURITY_RULE),
          "No security rule is wholly covered by one earlier rule that decides the other way.",
          "Give the narrower rule a lower priority number than the wider one, or remove it.");

  InboundTrafficRules() {
    super("Inbound traffic", Sources.FILTERING);
  }

  @Override
  void inspect(Inspection in) {
    Causes closed = new Causes(in, withoutGroup);
    Causes probes = new Causes(in, probeBlocked);
    Causes ports = new Causes(in, portBlocked);
    for (Balancer balancer : in.wiring.balancers()) {
      for (Listener listener : balancer.isGlobal() ? List.<Listener>of() : balancer.listeners) {
        for (Group members : membersOf(in, listener)) {
          if (members.nicSecurityGroup().isEmpty()
              && Causes.subnetSecurityGroup(in.topology, members).isEmpty()) {
            checkClosed(in, balancer, listener, members, closed);
          } else {
            in.check(withoutGroup, listener.id())
                .requireKnown(
                    members
                        .nicSecurityGroup()
                        .or(() -> Causes.subnetSecurityGroup(in.topology, members))
                        .orElseThrow());
            checkFiltered(in, balancer, listener, members, probes, ports);
          }
        }
      }
    }
    closed.report(
        "Neither the subnet nor the NIC of these members has a security group, so Azure keeps %s closed: %s.");
    probes.report("It blocks the health probe on %s, so the members get no traffic from %s.");
    ports.report("It lets no client reach %s, the backend port of %s.");
    if (!in.topology.all(SECURITY_RULE).isEmpty()) {
      checkLayers(in, ports);
      in.topology.all(SECURITY_GROUP).forEach(group -> checkShadowed(in, group));
    }
  }

  /** The machines that a rule leads to, in groups that security groups and routes treat alike. */
  static List<Group> membersOf(Inspection in, Listener listener) {
    List<Group> groups = new ArrayList<>();
    for (Ref<?> target :
        listener.pools().isEmpty() && !listener.isLoadBalancingRule()
            ? List.of(listener.id())
            : listener.pools()) {
      if (in.exists(target) && !in.traffic.members().of(target).isEmpty()) {
        groups.addAll(Network.of(in.topology).membersOf(target));
      }
    }
    return groups;
  }

  /**
   * Null if they are unknown, which skips the check, or out of range, which another rule reports.
   */
  static @Nullable PortSet backendPorts(Check check, Listener listener) {
    int port = listener.backendPort();
    if (!check.requireKnown(listener.resource(), "protocol", "backendPort")
        || port < 0
        || port > 65535) {
      return null;
    }
    return PortSet.of(listener.protocol(), Math.max(port, 1), port == 0 ? 65535 : port);
  }

  private void checkClosed(
      Inspection in, Balancer balancer, Listener listener, Group members, Causes closed) {
    Check check = in.check(withoutGroup, listener.id());
    if (balancer.exposure(check) == Exposure.PUBLIC && check.skuOf(balancer.id) == Sku.STANDARD) {
      PortSet ports = backendPorts(check, listener);
      if (ports != null) {
        closed.add(balancer.id, ports, Causes.machinesOf(members));
      }
    }
  }

  /** A rule that denies everything blocks the probe and the port, and is reported for the probe. */
  private void checkFiltered(
      Inspection in,
      Balancer balancer,
      Listener listener,
      Group members,
      Causes probes,
      Causes ports) {
    Network network = Network.of(in.topology);
    if (listener.resource() instanceof LoadBalancingRule rule
        && in.check(probeBlocked, rule).valueOrSkip(rule, LoadBalancingRule.PROBE) != null
        && probes.addIfBlocked(network.probe(rule, members), rule.id(), members)) {
      return;
    }
    Check check = in.check(portBlocked, listener.id());
    PortSet backend = backendPorts(check, listener);
    if (backend == null || !check.requireKnown(listener.resource(), "floatingIp")) {
      return;
    }
    Party clients =
        balancer.exposure(check) == Exposure.PUBLIC ? Party.internet() : Party.everyAddress();
    if (!listener.floating()) {
      Answer answer = network.filter(members, Direction.INBOUND, clients, backend);
      if (balancer.exposure(check) == Exposure.PUBLIC
          || !admitsAGroup(in, answer, members, backend)) {
        ports.addIfBlocked(answer, listener.id(), members);
      }
      return;
    }
    // With floating IP the packets keep the frontend's address, and no source says which port.
    if (listener.unknownOnFrontend().isPresent()) {
      check.skipFor("frontend port", listener.id());
    } else if (listener.firstPort() == listener.backendPort()) {
      Stream.of(Causes.subnetSecurityGroup(in.topology, members), members.nicSecurityGroup())
          .flatMap(Optional::stream)
          .forEach(
              group ->
                  ports.addIfBlocked(
                      network.filter(
                          group,
                          members.subnet(),
                          Direction.INBOUND,
                          clients,
                          Party.everyAddress(),
                          backend),
                      listener.id(),
                      members));
    }
  }

  /**
   * Whether a rule that leaves the answer open for any address admits a known member of one of its
   * application security groups, which is client enough.
   */
  private static boolean admitsAGroup(Inspection in, Answer open, Group members, PortSet ports) {
    Network network = Network.of(in.topology);
    return open.verdict() == Reachability.UNKNOWN
        && open.paths().stream()
            .flatMap(path -> path.hops().stream())
            .map(Hop::resource)
            .filter(id -> id.type() == SECURITY_RULE)
            .flatMap(id -> in.topology.find(id.as(SECURITY_RULE)).stream())
            .flatMap(rule -> rule.sourceGroups().stream())
            .filter(in::exists)
            .flatMap(group -> network.groupsOf(group).stream())
            .map(clients -> network.filter(members, Direction.INBOUND, clients.party(), ports))
            .anyMatch(answer -> answer.verdict() == Reachability.ALLOWED);
  }

  private void checkLayers(Inspection in, Causes ports) {
    if (in.topology.all(NIC).stream().allMatch(nic -> nic.securityGroup().isEmpty())
        && in.topology.all(SCALE_SET).isEmpty()) {
      return;
    }
    ListMultimap<Ref<SecurityGroup>, Group> covered = LinkedListMultimap.create();
    Set<Ref<SecurityGroup>> alone = new HashSet<>();
    for (Group group : Network.of(in.topology).groups()) {
      Set<Ref<SecurityGroup>> layers = new HashSet<>();
      group.nicSecurityGroup().ifPresent(layers::add);
      Causes.subnetSecurityGroup(in.topology, group).ifPresent(layers::add);
      layers.forEach(layer -> covered.put(layer, group));
      if (layers.size() == 1) {
        alone.addAll(layers);
      }
    }
    for (Ref<SecurityGroup> layer : Sets.difference(covered.keySet(), alone)) {
      for (SecurityRule rule :
          in.exists(layer) ? in.topology.children(layer, SECURITY_RULE) : List.<SecurityRule>of()) {
        checkCancelled(in, rule, covered.get(layer), ports);
      }
    }
  }

  /** Narrowing a subnet's rule on some NICs is by design. Only a rule that serves nobody is not. */
  private void checkCancelled(Inspection in, SecurityRule rule, List<Group> groups, Causes ports) {
    Check check = in.check(layersDisagree, rule);
    if (!check.is(rule, SecurityRule.DIRECTION, Direction.INBOUND)
        || !check.is(rule, SecurityRule.ACCESS, SecurityRule.Access.ALLOW)) {
      return;
    }
    ParsedRule parsed = parse(check, rule);
    if (parsed == null || parsed.ports().isEmpty()) {
      return;
    }
    ParsedRule.Addresses source = parsed.source();
    boolean fromInternet = source.any() || source.tags().contains("internet");
    if (!fromInternet && source.literal().isEmpty()) {
      return;
    }
    Network network = Network.of(in.topology);
    Party clients = fromInternet ? Party.internet() : Party.outside(source.literal());
    TrafficPath cancelled = null;
    for (Group group : groups) {
      Answer both = network.filter(group, Direction.INBOUND, clients, parsed.ports());
      if (!Causes.isBlocked(check, both)) {
        return;
      }
      Answer own =
          network.filter(
              rule.securityGroup(),
              group.subnet(),
              Direction.INBOUND,
              clients,
              group.party(),
              parsed.ports());
      if (!Causes.isBlocked(check, own) && !own.allowed().isEmpty()) {
        cancelled = network.filter(group, Direction.INBOUND, clients, own.allowed()).firstPath();
      }
    }
    Hop other = cancelled == null ? null : cancelled.decidingHop().orElseThrow();
    if (cancelled != null && in.gaps.more(NIC).isPresent()) {
      check.skipFor("machines", rule.securityGroup());
    } else if (cancelled != null
        && other != null
        && other.resource().root().type() == SECURITY_GROUP
        && !other.resource().root().equals(rule.securityGroup())
        && !ports.blames(other.resource().root().as(SECURITY_GROUP), cancelled.ports())
        && in.isComplete(layersDisagree)) {
      check.fail(
          "It allows %s, but %s denies that to every machine that it covers.",
          cancelled.ports(), other.resource());
    }
  }

  /** Null if any of it is unknown, which skips the check. */
  private static @Nullable ParsedRule parse(Check check, SecurityRule rule) {
    ParsedRule parsed = ParsedRule.of(rule);
    if (parsed.doubt().isPresent()
        || !parsed.source().known()
        || !parsed.destination().known()
        || parsed.allows() == Verdict.UNKNOWN) {
      check.skip("The input does not tell all of what %s matches.", rule);
      return null;
    }
    return parsed;
  }

  private void checkShadowed(Inspection in, SecurityGroup group) {
    List<SecurityRule> rules = new ArrayList<>(in.topology.children(group.id(), SECURITY_RULE));
    rules.sort(Comparator.comparingInt(SecurityRule::priority));
    ListMultimap<Direction, ParsedRule> earlier = ArrayListMultimap.create();
    for (SecurityRule rule : rules) {
      Check check = in.check(shadowed, rule);
      ParsedRule parsed = parse(check, rule);
      if (parsed == null) {
        continue;
      }
      for (ParsedRule first : earlier.get(rule.direction())) {
        if (first.priority() < parsed.priority() && first.covers(parsed)) {
          if (first.allows() != parsed.allows()) {
            check.fail(
                "It never applies: %s comes first and matches all that it does.",
                first.declared().orElseThrow());
          }
          break;
        }
      }
      earlier.put(rule.direction(), parsed);
    }
  }
}
