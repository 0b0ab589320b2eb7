package io.github.aztopo.reach.engine;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.Subnet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Hosts that differ at most in their address. They are judged as one, and parted only by a rule or
 * route that tells their addresses apart.
 */
public final class Group {
  final Host.Profile profile;
  final Site site;
  private final List<Host> hosts;
  private final Party party;
  private final Supplier<Set<Host>> hostSet;
  private final Supplier<Goal> goal;
  private final Network network;
  private final Supplier<Map<Group, Gate>> waysOut;
  private final Supplier<Map<Group, Gate>> hiddenPublicWays;
  private final Map<Ref<?>, List<Trail>> probes = new ConcurrentHashMap<>(0);
  private final Supplier<Map<Group, Gate>> hiddenInternalWays;

  private Group(Network network, List<Host> hosts) {
    this.network = network;
    this.profile = hosts.get(0).profile;
    this.site = network.site(profile.subnet());
    this.goal = Suppliers.memoize(() -> Goal.of(network.graph(), this));
    this.hosts = hosts;
    this.waysOut = Suppliers.memoize(() -> network.wayOuts().of(this));
    this.hiddenPublicWays = Suppliers.memoize(() -> network.hiddenWays().to(this, true));
    this.hiddenInternalWays = Suppliers.memoize(() -> network.hiddenWays().to(this, false));
    this.hostSet = Suppliers.memoize(() -> new HashSet<>(hosts));
    this.party =
        new Party(
            profile.located()
                ? Ranges.union(Lists.transform(hosts, host -> host.addresses))
                : site.candidates(profile.version()),
            profile.located(),
            site.network(),
            profile.groups(),
            profile.possibleGroups(),
            null);
  }

  /** In the order of their first hosts. */
  static List<Group> of(Network network, Collection<Host> hosts) {
    Map<Host.Profile, List<Host>> alike = new LinkedHashMap<>();
    hosts.forEach(
        host -> alike.computeIfAbsent(host.profile, unused -> new ArrayList<>()).add(host));
    return alike.values().stream().map(it -> new Group(network, it)).toList();
  }

  public List<Host> hosts() {
    return hosts;
  }

  /** It may be unknown. */
  public Ref<Subnet> subnet() {
    return profile.subnet();
  }

  /** An unknown reference if the input does not tell whether there is one. */
  public Optional<Ref<SecurityGroup>> nicSecurityGroup() {
    return profile.nicSecurityGroup();
  }

  public Party party() {
    return party;
  }

  /** The ways that lead to it through load balancers and gateways. */
  Goal goal() {
    return goal.get();
  }

  /** Its parts that leave for the internet alike, each with its gate. */
  Map<Group, Gate> waysOut() {
    return waysOut.get();
  }

  /** What becomes of a rule's probes. It is kept, since a map asks once for each sender. */
  List<Trail> probesOf(LoadBalancingRule rule) {
    return probes.computeIfAbsent(rule.id(), unused -> network.steps().probes(rule, this));
  }

  Map<Group, Gate> hiddenWays(boolean fromInternet) {
    return (fromInternet ? hiddenPublicWays : hiddenInternalWays).get();
  }

  boolean hasNoSecurityGroup() {
    return profile.nicSecurityGroup().isEmpty() && site.securityGroup().isEmpty();
  }

  /** The hosts that have, or could have, any of these addresses. */
  List<Host> hostsAt(Ranges<BigInteger> addresses) {
    return !profile.located() || addresses.containsAll(party.addresses())
        ? hosts
        : hosts.stream().filter(host -> addresses.overlaps(host.addresses)).toList();
  }

  /** Empty if no host is left. */
  Optional<Group> only(Predicate<Host> kept) {
    List<Host> left = hosts.stream().filter(kept).toList();
    return left.isEmpty()
        ? Optional.empty()
        : Optional.of(left.size() == hosts.size() ? this : new Group(network, left));
  }

  Optional<Group> intersection(Group other) {
    if (!profile.equals(other.profile)) {
      return Optional.empty();
    }
    return hosts.size() <= other.hosts.size() ? only(other::contains) : other.only(this::contains);
  }

  /** Whether a host is among those of its hosts that a party has been narrowed to. */
  boolean has(Host host, Party narrowed) {
    return (!profile.located() || narrowed.addresses().overlaps(host.addresses)) && contains(host);
  }

  boolean contains(Host host) {
    return hostSet.get().contains(host);
  }

  /** Parts it by something that security groups and routes do not see. */
  <K> Map<K, Group> by(Function<Host, K> key) {
    Map<K, List<Host>> alike = new LinkedHashMap<>();
    hosts.forEach(
        host -> alike.computeIfAbsent(key.apply(host), unused -> new ArrayList<>()).add(host));
    Map<K, Group> parts = new LinkedHashMap<>();
    alike.forEach(
        (value, some) -> parts.put(value, alike.size() == 1 ? this : new Group(network, some)));
    return parts;
  }
}
