package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_REDIRECT;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.reach.Reachability.BLOCKED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;

import com.google.common.collect.Iterables;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Holes;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Listener;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.Member.AdminState;
import io.github.aztopo.traffic.PassedOver;
import io.github.aztopo.traffic.Ports;
import io.github.aztopo.traffic.TrafficGraph;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Follows packets along the traffic graph, from an entry to the machines behind it. */
final class Forwarding {
  private static final Hop.Kind KIND = Hop.Kind.FORWARDING;

  /**
   * The connection that is being followed.
   *
   * @param sender who opened it, if it came by a private address. Its security groups are still to
   *     be judged, since it is not documented whether they see the frontend or the member.
   * @param address the frontend's
   */
  private record Call(@Nullable Group sender, Ref<?> frontend, Party address) {}

  private final Network network;
  private final Topology topology;
  private final TrafficGraph graph;
  private final Wording words;
  private final Steps steps;
  private final Goal goal;
  private final List<Trail> out;

  /** The frontends and profiles on the way so far, against loops. */
  private final Set<Ref<?>> visiting = new HashSet<>();

  Forwarding(Network network, Goal goal, List<Trail> out) {
    this.network = network;
    this.topology = network.topology();
    this.graph = network.graph();
    this.words = network.words();
    this.steps = network.steps();
    this.goal = goal;
    this.out = out;
  }

  /** Packets for a profile, a public IP, a frontend, or one rule or listener of a frontend. */
  void enter(Trail trail, @Nullable Group sender, Ref<?> entry) {
    if (!visiting.add(entry)) {
      return;
    }
    if (entry.type() == PROFILE) {
      resolve(trail, sender, entry);
    } else if (topology.find(entry).isEmpty()) {
      missing(trail, entry, network.gaps().why(entry));
    } else if (entry.type() == PUBLIC_IP) {
      publicIp(trail, sender, entry.as(PUBLIC_IP));
    } else if (TrafficGraph.isFrontend(entry)) {
      frontend(trail, sender, entry, rule -> true);
    } else {
      graph.previous(entry).forEach(frontend -> frontend(trail, sender, frontend, entry::equals));
    }
    visiting.remove(entry);
  }

  /** Traffic Manager answers with a degraded endpoint if it has no other, so health is no bar. */
  private void resolve(Trail trail, @Nullable Group sender, Ref<?> id) {
    TrafficManagerProfile profile = topology.find(id.as(PROFILE)).orElse(null);
    if (profile == null || !TrafficManagerProfile.ENABLED.isKnown(profile)) {
      missing(trail, id, "it is not known whether " + words.named(id) + " is enabled");
      return;
    }
    List<Endpoint> endpoints =
        topology.children(id, ENDPOINT).stream()
            .filter(it -> !Endpoint.ENABLED.isKnown(it) || it.enabled())
            .toList();
    Optional<String> more = graph.from(id).mayBeMore();
    if (!profile.enabled() || (endpoints.isEmpty() && more.isEmpty())) {
      stop(
          trail,
          id,
          words.blocked(
              KIND,
              id,
              () ->
                  words.named(id)
                      + (profile.enabled() ? " has no enabled endpoint" : " is disabled"),
              "Enable the profile and an endpoint."));
      return;
    }
    more.ifPresent(reason -> missing(trail, id, reason));
    for (Endpoint endpoint : endpoints) {
      Ref<?> at = endpoint.id();
      Trail named =
          trail.then(
              Endpoint.ENABLED.isKnown(endpoint)
                  ? words.allowed(
                      KIND, at, () -> "Traffic Manager can answer with " + words.named(at))
                  : words.missing(
                      KIND, at, "it is not known whether " + words.named(at) + " is enabled"));
      graph.next(at).forEach(target -> enter(named, sender, target));
      if (graph.next(at).isEmpty()) {
        missing(named, at, "the target of " + words.named(at) + " is outside the input");
      }
    }
  }

  private void publicIp(Trail trail, @Nullable Group sender, Ref<PublicIp> id) {
    List<Ref<?>> holders = graph.next(id);
    for (Ref<?> holder : holders) {
      if (TrafficGraph.isFrontend(holder)) {
        enter(trail, sender, holder);
      } else if (holder.type() == IP_CONFIGURATION) {
        for (Group host : Group.of(network, network.hosts().of(holder))) {
          overInternet(trail, sender, Optional.of(id)).forEach(it -> ownAddress(it, host, id));
        }
      } else {
        stop(
            trail,
            holder,
            words.unknown(
                KIND,
                holder,
                () -> words.named(holder) + " has " + words.named(id),
                "Check its own rules, which aztopo does not read."));
      }
    }
    if (holders.isEmpty()) {
      network
          .gaps()
          .moreHolders(id)
          .ifPresentOrElse(
              reason -> missing(trail, id, reason),
              () ->
                  stop(
                      trail,
                      id,
                      words.blocked(
                          KIND,
                          id,
                          () -> words.named(id) + " leads to nothing",
                          "Attach it to a NIC or a frontend.")));
    }
  }

  /** From the internet to hosts that have public IPs like this one. */
  void ownAddress(Trail trail, Group hosts, Ref<?> address) {
    Optional<Party> source = trail.from().in(hosts.profile.version());
    if (source.isEmpty()) {
      return;
    }
    Gate gate =
        address.isUnknown()
            ? words.missing(
                KIND,
                hosts.hosts().get(0).id(),
                "it is not known whether the machine has a public IP")
            : words.allowed(
                KIND,
                address,
                () ->
                    hosts.hosts().size() == 1 && address.type() == PUBLIC_IP
                        ? words.named(address) + " leads to the machine"
                        : "each machine has a public IP of its own");
    Trail entered =
        steps.guard(
            trail.between(source.get(), trail.to()).toward(hosts).then(gate),
            hosts,
            address,
            network.isBasic(address));
    out.addAll(steps.reply(steps.filter(List.of(entered), hosts, Direction.INBOUND), hosts));
  }

  /** A machine that calls a public address leaves Azure's network, and comes back as any client. */
  private List<Trail> overInternet(
      Trail trail, @Nullable Group sender, Optional<Ref<PublicIp>> address) {
    if (sender == null) {
      return trail.from().isOnInternet() ? List.of(trail) : List.of();
    }
    Party anyone =
        Party.oneOf(network.internet().addresses(), null).in(sender.profile.version()).orElse(null);
    if (anyone == null) {
      return List.of();
    }
    List<Trail> left = new ArrayList<>();
    Party target = address.flatMap(this::addressOf).orElse(anyone);
    sender
        .waysOut()
        .forEach(
            (part, gate) -> {
              Ranges<BigInteger> addresses =
                  trail.from().addresses().intersection(part.party().addresses());
              if (!addresses.isEmpty()) {
                steps
                    .leave(
                        trail.between(trail.from().at(addresses), target).sentBy(part), part, gate)
                    .forEach(it -> left.add(it.resentBy(anyone)));
              }
            });
    return left;
  }

  private Optional<Party> addressOf(Ref<PublicIp> id) {
    return topology
        .find(id)
        .filter(PublicIp.ADDRESS::isKnown)
        .flatMap(PublicIp::address)
        .map(it -> Party.outside(AddressSpace.of(it)));
  }

  private void frontend(Trail start, @Nullable Group sender, Ref<?> id, Predicate<Ref<?>> rules) {
    Verdict isPublic = network.isPublic(id);
    if (isPublic == Verdict.UNKNOWN) {
      missing(start, id, "the address of " + words.named(id) + " is not known");
      return;
    }
    Front front = Front.of(topology, id);
    Optional<Party> source =
        front.version().isPresent()
            ? start.from().in(front.version().get())
            : Optional.of(start.from());
    if (source.isEmpty()) {
      return;
    }
    Trail trail = start.between(source.get(), start.to());
    if (isPublic == Verdict.YES) {
      Party address =
          front
              .publicIp()
              .flatMap(this::addressOf)
              .orElseGet(() -> Party.oneOf(network.internet().addresses(), null));
      overInternet(trail, sender, front.publicIp())
          .forEach(it -> listen(it, new Call(null, id, address), rules));
    } else if (trail.from().isOnInternet()) {
      stop(trail, id, privateFrontend(id, network.site(front.subnet())));
    } else {
      Site site = network.site(front.subnet());
      Party address =
          Party.oneOf(
              front
                  .privateAddress()
                  .map(AddressSpace::of)
                  .orElseGet(() -> site.candidates(front.version().orElse(IpVersion.IPV4))),
              site.network());
      listen(trail, new Call(sender, id, address), rules);
    }
  }

  /** What the internet meets at an internal frontend, to which only an appliance could forward. */
  private Gate privateFrontend(Ref<?> id, Site site) {
    Optional<String> doubt =
        network.gaps().passedOver(PassedOver.PUBLIC_ENTRY).or(site.routes()::unseenAppliance);
    return doubt.isPresent()
        ? words.unknown(
            KIND,
            id,
            () -> words.named(id) + " is private, but " + doubt.get(),
            "Check whether that forwards to the frontend's address.")
        : words.blocked(
            KIND,
            id,
            () -> words.named(id) + " has only a private address",
            "Add a public frontend, or ask from inside the network.");
  }

  private void listen(Trail start, Call call, Predicate<Ref<?>> rules) {
    Ref<?> id = call.frontend();
    Trail trail = start;
    if (topology.find(id).orElse(null) instanceof Frontend it && it.gatewayFrontend().isPresent()) {
      trail =
          trail.then(
              words.unknown(
                  KIND,
                  id,
                  () -> words.named(id) + " sends traffic through a gateway load balancer",
                  "Check the appliances' own rules, which aztopo does not read."));
    }
    Found<io.github.aztopo.traffic.Hop> hops = graph.from(id);
    PortSet unheard = trail.currentPorts();
    for (io.github.aztopo.traffic.Hop hop : hops.known()) {
      if (!goal.liesBehind(hop.to()) || !rules.test(hop.to())) {
        continue;
      }
      PortSet ports = hop.ports().map(Forwarding::portSet).orElse(PortSet.allPorts());
      unheard = unheard.minus(ports);
      Trail heard = trail.on(ports).orElse(null);
      if (heard != null && hop.ports().isEmpty()) {
        missing(heard, hop.to(), "the ports of " + words.named(hop.to()) + " are not known");
      } else if (heard != null && id.type() == FRONTEND) {
        balance(heard, call, Listener.of(topology.find(hop.to()).orElseThrow()));
      } else if (heard != null) {
        proxy(heard, call, hop.to());
      }
    }
    PortSet idle = unheard;
    if (goal.machines() == null) {
      trail
          .on(idle)
          .ifPresent(
              it ->
                  hops.mayBeMore()
                      .ifPresentOrElse(
                          reason -> missing(it, id, reason),
                          () ->
                              stop(
                                  it,
                                  id,
                                  words.blocked(
                                      KIND,
                                      id,
                                      () -> "no rule of " + words.named(id) + " listens on " + idle,
                                      "Add a rule for that port."))));
    }
  }

  static PortSet portSet(Ports ports) {
    int first = Math.max(ports.first(), 1);
    int last = Math.min(ports.last(), 65535);
    return first > last ? PortSet.noPorts() : PortSet.of(ports.protocol(), first, last);
  }

  private void balance(Trail heard, Call call, Listener listener) {
    Ref<?> rule = listener.id();
    if (listener.unknownOnBackend().isPresent()
        || (!listener.isHaPorts() && Steps.tcp(listener.backendPort()).isEmpty())) {
      missing(
          heard,
          rule,
          "the backend port of " + words.named(rule) + ", or how it is reached, is not known");
      return;
    }
    for (Protocol protocol : List.of(Protocol.TCP, Protocol.UDP)) {
      Trail trail = heard.on(PortSet.of(protocol, 1, 65535)).orElse(null);
      if (trail != null) {
        Optional<PortSet> port =
            listener.isHaPorts()
                ? Optional.empty()
                : Optional.of(PortSet.of(protocol, listener.backendPort(), listener.backendPort()));
        List<Ref<?>> targets =
            listener.pools().isEmpty() && !listener.isLoadBalancingRule()
                ? List.of(rule)
                : List.copyOf(listener.pools());
        targets.stream()
            .filter(goal::liesBehind)
            .forEach(target -> balance(trail, call, listener, target, port));
        if (targets.isEmpty() && listener.resource().knows(LoadBalancingRule.POOLS)) {
          stop(
              trail,
              rule,
              words.blocked(
                  KIND, rule, () -> words.named(rule) + " has no pool", "Give it a backend pool."));
        } else if (targets.isEmpty()) {
          missing(trail, rule, "the pool of " + words.named(rule) + " is not known");
        }
      }
    }
  }

  private void balance(
      Trail trail, Call call, Listener listener, Ref<?> target, Optional<PortSet> port) {
    Ref<?> rule = listener.id();
    Backends backends = backendsOf(trail, target, rule);
    Gate forwards =
        words.allowed(
            KIND,
            rule,
            () ->
                words.named(rule)
                    + " forwards it to "
                    + port.map(it -> it + " of ").orElse("")
                    + (target.equals(rule) ? "its member" : words.named(target)));
    backends
        .groups()
        .forEach(
            (state, groups) ->
                groups.forEach(
                    all ->
                        goal.among(all)
                            .ifPresent(
                                members ->
                                    deliver(
                                        trail,
                                        call,
                                        listener,
                                        port,
                                        forwards.then(admitted(state, target)),
                                        state,
                                        members))));
    for (Member other : backends.others()) {
      if (other.endsAtFrontend() && call.sender() == null && goal.liesBehind(other.end())) {
        // A global load balancer keeps the client's address.
        enter(
            port.map(trail::translatedTo)
                .orElse(trail)
                .then(forwards)
                .then(admitted(other.adminState(), target)),
            null,
            other.end());
      } else if (goal.machines() == null) {
        missing(
            trail.then(forwards),
            other.end(),
            "the input does not describe " + words.named(other.end()));
      }
    }
  }

  private Backends backendsOf(Trail trail, Ref<?> target, Ref<?> rule) {
    Backends backends = network.backendsOf(target, rule);
    if (goal.machines() == null) {
      backends.mayBeMore().ifPresent(reason -> missing(trail, target, reason));
      if (backends.isEmpty()) {
        stop(
            trail,
            target,
            words.blocked(
                KIND, target, () -> words.named(target) + " has no members", "Add a member."));
      }
    }
    return backends;
  }

  private Gate admitted(AdminState state, Ref<?> pool) {
    return switch (state) {
      case NONE, UP -> Gate.OPEN;
      case DOWN ->
          words.blocked(
              KIND,
              pool,
              () -> "the member is drained in " + words.named(pool),
              "Clear its administrative state.");
      case UNKNOWN ->
          words.missing(
              KIND, pool, "it is not known whether the member is drained in " + words.named(pool));
    };
  }

  /** From a load balancer's frontend to some of its members. */
  private void deliver(
      Trail start,
      Call call,
      Listener listener,
      Optional<PortSet> port,
      Gate forwards,
      AdminState state,
      Group all) {
    Optional<Party> source = start.from().in(all.profile.version());
    if (source.isEmpty()) {
      return;
    }
    Trail trail = start.between(source.get(), call.address());
    Group sender = call.sender();
    Group members = all;
    if (sender != null
        && sender.hosts().size() == 1
        && all.contains(sender.hosts().get(0))
        && sender.hosts().get(0).id().type() == IP_CONFIGURATION) {
      Gate hairpin =
          words.blocked(
              KIND,
              listener.id(),
              () ->
                  "a member of an internal load balancer cannot reach itself through the frontend",
              "Call the member's own address.");
      out.add(port.map(trail::translatedTo).orElse(trail).toward(sender).then(hairpin));
      members = all.only(host -> !sender.contains(host)).orElse(null);
      if (members == null) {
        return;
      }
    }
    Group receiver = members;
    List<Trail> trails =
        sender == null
            ? List.of(port.map(trail::translatedTo).orElse(trail).toward(receiver))
            : send(trail, sender, call, port, receiver);
    trails = Steps.each(trails, (it, next) -> next.add(it.then(forwards)));
    if (listener.resource() instanceof LoadBalancingRule rule && state != AdminState.UP) {
      Optional<Ref<Probe>> probe = Gaps.link(rule, LoadBalancingRule.PROBE, PROBE);
      if (probe.isPresent()) {
        trails =
            Steps.each(
                trails,
                (it, next) -> steps.healthy(it, probe.get(), receiver.probesOf(rule), next));
      }
    }
    if (network.isPublic(call.frontend()) == Verdict.YES) {
      Ref<?> balancer = call.frontend().root();
      trails =
          Steps.each(
              trails,
              (it, next) ->
                  next.add(steps.guard(it, receiver, balancer, network.isBasic(balancer))));
    }
    trails =
        listener.floating()
            ? Steps.each(trails, (it, next) -> receiveFloating(it, call, listener, receiver, next))
            : steps.filter(trails, receiver, Direction.INBOUND);
    out.addAll(steps.reply(trails, receiver));
  }

  /** The sender's side of a call to an internal frontend. */
  private List<Trail> send(
      Trail trail, Group sender, Call call, Optional<PortSet> port, Group members) {
    Supplier<Hop> disagreement =
        () ->
            words.hop(
                Hop.Kind.SECURITY_RULE,
                UNKNOWN,
                call.frontend(),
                null,
                "the sender's security groups treat "
                    + words.named(call.frontend())
                    + " and its members differently, and it is not documented which they see",
                "Allow, or deny, both the frontend's and the members' addresses and ports.");
    List<Trail> sent = new ArrayList<>();
    for (Trail routed : steps.route(List.of(trail), sender)) {
      if (routed.isSettled() && routed.verdict() == BLOCKED) {
        sent.add(port.map(routed::translatedTo).orElse(routed).toward(members));
        continue;
      }
      Gate before = port.map(routed::translatedTo).orElse(routed).gate();
      for (Trail toFrontend :
          steps.filter(List.of(routed.with(Gate.OPEN).inSight()), sender, Direction.OUTBOUND)) {
        Trail turned = port.map(toFrontend::translatedTo).orElse(toFrontend).toward(members);
        for (Trail toMember :
            steps.filter(List.of(turned.with(Gate.OPEN)), sender, Direction.OUTBOUND)) {
          Trail both =
              toMember.with(turned.gate().orPerhaps(toMember.gate(), disagreement).then(before));
          sent.add(
              routed.isSettled()
                  ? both.outOfSight()
                  : both.then(acrossRegions(sender, call.frontend())));
        }
      }
    }
    return steps.access(sent, sender, members);
  }

  private Gate acrossRegions(Group sender, Ref<?> frontend) {
    Ref<?> balancer = frontend.root();
    Ref<VirtualNetwork> home = network.site(Front.of(topology, frontend).subnet()).network();
    if (network.isBasic(balancer) == Verdict.NO || home.equals(sender.site.network())) {
      return Gate.OPEN;
    }
    Optional<Region> here = topology.find(sender.site.network()).flatMap(Resource::region);
    Optional<Region> there = topology.find(home).flatMap(Resource::region);
    if (here.isPresent() && here.equals(there)) {
      return Gate.OPEN;
    }
    return network.isBasic(balancer) == Verdict.YES
            && here.isPresent()
            && there.isPresent()
            && !here.get().couldBe(there.get())
        ? words.blocked(
            Hop.Kind.PEERING,
            balancer,
            () -> words.named(balancer) + " is Basic, so a peer in another region cannot reach it",
            "Use a Standard load balancer.")
        : words.missing(
            Hop.Kind.PEERING,
            balancer,
            words.named(balancer) + " may be Basic and in another region than the sender");
  }

  /** With floating IP a member's security groups see the frontend's address. */
  private void receiveFloating(
      Trail arriving, Call call, Listener listener, Group members, List<Trail> next) {
    Trail trail =
        arriving.then(
            words.allowed(
                KIND,
                listener.id(),
                () ->
                    "with floating IP its destination stays the frontend's address, so a rule for the member's address or group does not match"));
    Trail seen =
        trail.between(
            trail.from(), call.address().in(members.profile.version()).orElse(call.address()));
    if (listener.isHaPorts() || listener.firstPort() == listener.backendPort()) {
      steps
          .filter(List.of(seen), members, Direction.INBOUND)
          .forEach(it -> next.add(it.between(it.from(), trail.to())));
      return;
    }
    Supplier<Hop> disagreement =
        () ->
            words.hop(
                Hop.Kind.SECURITY_RULE,
                UNKNOWN,
                listener.id(),
                null,
                words.named(listener.id())
                    + " has floating IP, and it is not documented which of its two ports security groups see",
                "Use one port on both sides, or treat both alike.");
    Protocol protocol =
        trail.currentPorts().overlaps(PortSet.of(Protocol.TCP, 1, 65535))
            ? Protocol.TCP
            : Protocol.UDP;
    PortSet front = portSet(new Ports(protocol, listener.firstPort(), listener.lastPort())).first();
    for (Trail atBack : steps.filter(List.of(seen.with(Gate.OPEN)), members, Direction.INBOUND)) {
      for (Trail atFront :
          steps.filter(
              List.of(atBack.with(Gate.OPEN).arrived().translatedTo(front)),
              members,
              Direction.INBOUND)) {
        next.add(
            trail
                .between(atFront.from(), trail.to())
                .fromPorts(atFront.sourcePorts())
                .with(trail.gate().then(atBack.gate().orPerhaps(atFront.gate(), disagreement))));
      }
    }
  }

  /** An application gateway ends the client's connection, and opens its own to a member. */
  private void proxy(Trail trail, Call call, Ref<?> listener) {
    ApplicationGateway gateway =
        topology.find(call.frontend().parent(APPLICATION_GATEWAY)).orElseThrow();
    Group instances = network.instancesOf(gateway);
    Party seen = Gateways.isSharedPort(gateway, listener) ? call.address() : instances.party();
    Group sender = call.sender();
    List<Trail> trails = List.of(trail.between(trail.from(), call.address()));
    if (sender != null) {
      trails =
          steps.access(
              steps.route(steps.filter(trails, sender, Direction.OUTBOUND), sender),
              sender,
              instances);
    }
    Gate accepts = words.allowed(KIND, listener, () -> words.named(listener) + " accepts it");
    for (Trail sent : trails) {
      for (Trail accepted :
          steps.reply(
              steps.filter(List.of(sent.between(sent.from(), seen)), instances, Direction.INBOUND),
              instances)) {
        follow(accepted.then(accepts).resentBy(instances.party()), gateway, instances, listener);
      }
    }
  }

  private void follow(Trail trail, ApplicationGateway gateway, Group instances, Ref<?> node) {
    Found<io.github.aztopo.traffic.Hop> hops = graph.from(node);
    if (goal.machines() == null) {
      hops.mayBeMore().ifPresent(reason -> missing(trail, node, reason));
      if (hops.isNothing()) {
        stop(
            trail,
            node,
            words.blocked(
                KIND,
                node,
                () -> words.named(node) + " leads to no pool",
                "Add a routing rule with a pool and settings."));
      }
    }
    for (io.github.aztopo.traffic.Hop hop : new LinkedHashSet<>(hops.known())) {
      Ref<?> next = hop.to();
      if (!goal.liesBehind(next)) {
        continue;
      }
      if (next.isUnknown() && next.type() == APP_GATEWAY_REDIRECT) {
        stop(
            trail,
            node,
            words.missing(
                KIND, node, "it is not known whether " + words.named(node) + " redirects"));
      } else if (next.type() == APP_GATEWAY_REDIRECT) {
        stop(
            trail,
            next,
            words.allowed(KIND, next, () -> "the gateway answers with " + words.named(next)));
      } else if (next.type() != APP_GATEWAY_POOL) {
        follow(trail, gateway, instances, next);
      } else if (hop.ports().map(Forwarding::portSet).filter(it -> !it.isEmpty()).isEmpty()) {
        missing(trail, node, "the backend port of " + words.named(node) + " is not known");
      } else {
        PortSet port = portSet(hop.ports().get());
        Gate calls =
            words.allowed(
                KIND,
                node,
                () -> words.named(node) + " calls " + port + " of " + words.named(next));
        call(
            trail.translatedTo(port).then(calls),
            instances,
            next,
            node,
            Gateways.probePorts(topology, node, next, port));
      }
    }
  }

  private void call(Trail trail, Group instances, Ref<?> pool, Ref<?> rule, PortSet probed) {
    Backends backends = backendsOf(trail, pool, rule);
    for (Group all : Iterables.concat(backends.groups().values())) {
      goal.among(all)
          .ifPresent(
              members -> {
                List<Trail> called = steps.direct(trail, instances, members);
                if (!probed.equals(trail.currentPorts())) {
                  List<Trail> probes =
                      steps.direct(
                          new Trail(instances, instances.party(), members.party(), probed),
                          instances,
                          members);
                  called = Steps.each(called, (it, next) -> steps.healthy(it, pool, probes, next));
                }
                out.addAll(called);
              });
    }
    for (Member other : backends.others()) {
      if (other.endsAtFrontend() && goal.liesBehind(other.end())) {
        Gate health =
            probed.equals(trail.currentPorts())
                ? Gate.OPEN
                : words.unknown(
                    Hop.Kind.PROBE,
                    pool,
                    () -> "the gateway probes " + words.named(other.end()) + " on another port",
                    "Ask about that port from the gateway's subnet.");
        enter(trail.then(health), instances, other.end());
      } else if (goal.machines() == null) {
        missing(
            trail,
            pool,
            "the input does not describe the member "
                + Holes.display(other.end().name())
                + " of "
                + words.named(pool));
      }
    }
  }

  /**
   * Ends a trail short of any machine. On the way to given machines, it may have any port there.
   */
  private void missing(Trail trail, Ref<?> at, String reason) {
    Group machines = goal.machines();
    Trail unknown = trail.then(words.missing(KIND, at, reason));
    out.add(
        machines == null
            ? unknown.endingAt(at)
            : unknown.translatedTo(PortSet.allPorts()).toward(machines));
  }

  private void stop(Trail trail, Ref<?> at, Gate gate) {
    if (goal.machines() == null) {
      out.add(trail.then(gate).endingAt(at));
    }
  }
}
