package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PRIVATE_ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.End;
import io.github.aztopo.traffic.Found;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Listener;
import io.github.aztopo.traffic.TrafficGraph;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what the end of a question stands for. */
public final class Places {
  private static volatile @Nullable BiFunction<End, Network, Place> finder;

  private final Network network;
  private final Topology topology;
  private final Gaps gaps;

  Places(Network network) {
    this.network = network;
    this.topology = network.topology();
    this.gaps = network.gaps();
  }

  public Place internet() {
    return Place.of(network.internet());
  }

  public Place anywhere() {
    List<Host> hosts = new ArrayList<>(network.hosts().all());
    topology.all(SUBNET).forEach(subnet -> hosts.addAll(newcomers(subnet.id())));
    return new Place(
        null, Group.of(network, hosts), List.of(network.internet()), List.of(), Optional.empty());
  }

  /** Lets {@link End} tell what it stands for, which an accessor there would put in its API. */
  public static void foundBy(BiFunction<End, Network, Place> accessor) {
    finder = accessor;
  }

  public Place of(End end) {
    return requireNonNull(finder).apply(end, network);
  }

  /** Any number of resources, with a reason why there may be more. */
  public Place ofAny(List<Ref<?>> resources, Optional<String> more) {
    Place known =
        resources.isEmpty()
            ? new Place(null, List.of(), List.of(), List.of(), more)
            : of(resources);
    return new Place(null, known.groups(), List.of(), List.of(), more.or(known::mayBeMore));
  }

  /**
   * The internet and the machines, less those of a place.
   *
   * @param certain whether to leave out the machines that the place could turn out to have
   */
  public Place allBut(Place excepted, boolean certain) {
    Set<Host> hosts =
        new LinkedHashSet<>(
            certain && excepted.mayBeMore().isPresent() ? List.of() : network.hosts().all());
    excepted.groups().forEach(group -> group.hosts().forEach(hosts::remove));
    Ranges<BigInteger> outside =
        network
            .internet()
            .addresses()
            .minus(Ranges.union(Lists.transform(excepted.outside(), Party::addresses)));
    return new Place(
        null,
        Group.of(network, hosts),
        outside.isEmpty() ? List.of() : List.of(Party.outside(outside)),
        List.of(),
        gaps.more(NIC).or(() -> gaps.more(SCALE_SET)));
  }

  public Place of(Ref<?> resource) {
    return of(List.of(resource));
  }

  public Place of(List<Ref<?>> resources) {
    if (resources.isEmpty()) {
      throw new InputException("An end of the question has no resources. Give at least one.");
    }
    Set<Host> hosts = new LinkedHashSet<>();
    Found.Builder<Ref<?>> entries = new Found.Builder<>();
    resources.forEach(resource -> add(topology.resolve(resource), hosts, entries));
    Found<Ref<?>> found = entries.build();
    return new Place(
        topology.resolve(resources.get(0)),
        Group.of(network, hosts),
        List.of(),
        found.known(),
        found.mayBeMore());
  }

  private void add(Ref<?> id, Set<Host> hosts, Found.Builder<Ref<?>> entries) {
    ResourceType<?> type = id.type();
    if (type == SUBNET) {
      List<Host> own = network.hosts().of(id);
      hosts.addAll(own.isEmpty() ? newcomers(id.as(SUBNET)) : own);
      if (!network.hosts().of(Ref.unknown(SUBNET)).isEmpty()) {
        entries.mayBeMore("the subnets of some machines are not known");
      }
    } else if (type == NETWORK) {
      topology.children(id, SUBNET).forEach(subnet -> add(subnet.id(), hosts, entries));
      gaps.moreChildren(id, SUBNET).ifPresent(entries::mayBeMore);
    } else if (type == APPLICATION_SECURITY_GROUP) {
      hosts.addAll(network.hosts().of(id));
      gaps.moreMembers(id).ifPresent(entries::mayBeMore);
    } else if (topology.find(id).isEmpty()) {
      entries.mayBeMore(gaps.why(id));
    } else if (Crowd.isMachine(id)) {
      hosts.addAll(network.hosts().of(id));
    } else if (type == LOAD_BALANCER || type == APPLICATION_GATEWAY) {
      ResourceType<?> part = type == LOAD_BALANCER ? FRONTEND : APP_GATEWAY_FRONTEND;
      topology.children(id, part).forEach(frontend -> entries.add(frontend.id()));
      gaps.moreChildren(id, part).ifPresent(entries::mayBeMore);
    } else if (type == PROFILE
        || type == PUBLIC_IP
        || type == APP_GATEWAY_LISTENER
        || TrafficGraph.isFrontend(id)
        || Listener.TYPES.contains(type)) {
      entries.add(id);
    } else {
      throw new InputException(
          "Traffic neither starts nor ends at "
              + gaps.named(id)
              + ". Name a machine, a subnet, a load balancer or a gateway.");
    }
  }

  /** A machine with no security group of its own, for each family that the subnet has. */
  private List<Host> newcomers(Ref<Subnet> subnet) {
    List<IpVersion> versions =
        network.site(subnet).prefixes().stream().map(Cidr::version).distinct().toList();
    return (versions.isEmpty() ? List.of(IpVersion.IPV4) : versions)
        .stream().map(version -> network.plainHost(subnet, subnet, version)).toList();
  }

  public Place at(Cidr prefix) {
    Ranges<BigInteger> asked = AddressSpace.of(prefix);
    List<Ref<?>> entries = new ArrayList<>();
    if (prefix.size().equals(BigInteger.ONE)) {
      Optional<IpAddress> address = Optional.of(prefix.first());
      topology.all(PUBLIC_IP).stream()
          .filter(it -> it.address().equals(address))
          .forEach(it -> entries.add(it.id()));
      topology.all(FRONTEND).stream()
          .filter(it -> it.privateAddress().equals(address))
          .forEach(it -> entries.add(it.id()));
      topology.all(APP_GATEWAY_FRONTEND).stream()
          .filter(it -> it.privateAddress().equals(address))
          .forEach(it -> entries.add(it.id()));
    }
    List<Host> hosts = new ArrayList<>();
    network.hosts().all().stream()
        .filter(host -> asked.overlaps(host.addresses))
        .forEach(hosts::add);
    Ranges<BigInteger> taken = Ranges.union(Lists.transform(hosts, host -> host.addresses));
    Ranges<BigInteger> left = asked.minus(taken);
    for (Subnet subnet : topology.all(SUBNET)) {
      Ranges<BigInteger> space =
          AddressSpace.of(network.site(subnet.id()).prefixes())
              .intersection(AddressSpace.of(prefix.version()));
      if (space.overlaps(asked)) {
        left = left.minus(space);
        if (entries.isEmpty()) {
          addUnlocated(
              subnet.id(),
              prefix.version(),
              space.intersection(asked).minus(taken),
              asked.containsAll(space),
              hosts);
        }
      }
    }
    // Azure's own addresses are meant only where they are asked about alone.
    left =
        prefix.size().equals(BigInteger.ONE)
            ? left
            : left.minus(AddressSpace.PLATFORM).minus(AddressSpace.PROBES);
    List<Party> outside =
        Stream.of(left.intersection(AddressSpace.PUBLIC), left.minus(AddressSpace.PUBLIC))
            .filter(it -> !it.isEmpty())
            .map(Party::outside)
            .toList();
    Optional<NetworkService> endpoint = privateEndpointAt(prefix);
    return new Place(
        endpoint.map(NetworkService::id).orElse(null),
        Group.of(network, hosts),
        outside,
        entries,
        endpoint.map(
            it ->
                "security groups and routes apply to "
                    + gaps.named(it.id())
                    + " only if its subnet's network policies are on, which aztopo does not read"));
  }

  private Optional<NetworkService> privateEndpointAt(Cidr prefix) {
    return topology.all(PRIVATE_ENDPOINT).stream()
        .filter(it -> prefix.size().equals(BigInteger.ONE))
        .filter(it -> it.privateAddresses().contains(prefix.first()))
        .findFirst();
  }

  /** Adds whoever is, or would be, at addresses of a subnet that no machine is known to have. */
  private void addUnlocated(
      Ref<Subnet> subnet,
      IpVersion version,
      Ranges<BigInteger> free,
      boolean whole,
      List<Host> hosts) {
    List<Host> all =
        network.hosts().of(subnet).stream()
            .filter(host -> host.profile.version() == version)
            .toList();
    List<Host> unlocated = all.stream().filter(host -> !host.profile.located()).toList();
    if (whole && !all.isEmpty()) {
      hosts.addAll(unlocated);
    } else if (!free.isEmpty()) {
      boolean guarded =
          unlocated.stream().anyMatch(host -> host.profile.nicSecurityGroup().isPresent());
      boolean grouped =
          unlocated.stream()
              .anyMatch(
                  host ->
                      !host.profile.groups().isEmpty() || !host.profile.possibleGroups().isEmpty());
      Host.Profile profile =
          new Host.Profile(
              subnet,
              version,
              guarded ? Optional.of(Ref.unknown(SECURITY_GROUP)) : Optional.empty(),
              Set.of(),
              grouped ? Party.ANY_GROUP : Set.of(),
              true,
              false);
      hosts.add(Host.plain(subnet, profile, free));
    }
  }
}
