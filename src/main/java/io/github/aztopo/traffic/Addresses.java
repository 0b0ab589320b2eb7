package io.github.aztopo.traffic;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.base.Ascii;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Iterables;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.text.Names;
import io.github.aztopo.unknown.UnknownReads;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Where private addresses lie, and who has each. */
public final class Addresses {
  /** The domains of Azure's platform services. Any other host name could resolve to a VM. */
  private static final ImmutableList<String> PLATFORM_DOMAINS =
      ImmutableList.of(
          ".azurewebsites.net",
          ".azurecontainerapps.io",
          ".azurestaticapps.net",
          ".azure-api.net",
          ".core.windows.net");

  private record NetworkAddress(Ref<VirtualNetwork> network, IpAddress address) {}

  private final Topology topology;
  private final Supplier<ImmutableListMultimap<NetworkAddress, Resource>> byPlace =
      UnknownReads.memoize(this::indexPlaces);
  private final Supplier<ImmutableListMultimap<IpAddress, Resource>> byAddress =
      UnknownReads.memoize(this::indexAddresses);

  Addresses(Topology topology) {
    this.topology = topology;
  }

  /** The subnet of an IP configuration. An IPv6 one that names none shares the primary one's. */
  public Optional<Ref<Subnet>> subnetOf(IpConfiguration configuration) {
    Optional<Ref<Subnet>> own = Gaps.link(configuration, IpConfiguration.SUBNET, SUBNET);
    return own.isPresent()
        ? own
        : topology
            .find(configuration.nic())
            .flatMap(Nic::primaryIpConfiguration)
            .flatMap(primary -> Gaps.link(primary, IpConfiguration.SUBNET, SUBNET));
  }

  /** The network of a pool address: its own, or else that of its pool. */
  public Optional<Ref<VirtualNetwork>> networkOf(PoolAddress member) {
    return Gaps.link(member, PoolAddress.NETWORK, NETWORK)
        .or(
            () ->
                topology
                    .find(member.pool())
                    .flatMap(pool -> Gaps.link(pool, BackendPool.NETWORK, NETWORK)));
  }

  /** The IP configurations that have a pool address. Azure allows at most one. */
  public ImmutableList<IpConfiguration> holdersOf(PoolAddress member) {
    return isLocated(member)
        ? ImmutableList.copyOf(
            Iterables.filter(
                byPlace
                    .get()
                    .get(
                        new NetworkAddress(
                            networkOf(member).orElseThrow(), member.address().orElseThrow())),
                IpConfiguration.class))
        : ImmutableList.of();
  }

  /**
   * The IP configurations, frontends and services that have an address in a network or, failing
   * that, in the networks that it is peered with.
   */
  public ImmutableList<Resource> holdersNear(Ref<VirtualNetwork> network, IpAddress address) {
    ImmutableList<Resource> own = byPlace.get().get(new NetworkAddress(network, address));
    return !own.isEmpty()
        ? own
        : peersOf(network).stream()
            .flatMap(peer -> byPlace.get().get(new NetworkAddress(peer, address)).stream())
            .collect(toImmutableList());
  }

  /** The networks that a network is known to declare a peering with. */
  public ImmutableSet<Ref<VirtualNetwork>> peersOf(Ref<VirtualNetwork> network) {
    return topology.children(network, PEERING).stream()
        .map(Peering::remoteNetwork)
        .filter(peer -> !peer.isUnknown())
        .collect(toImmutableSet());
  }

  /**
   * The {@linkplain Member#given stand-in} for an address or a host name in a gateway's pool. No
   * Azure name holds brackets, so it cannot be taken for a load balancer's pool address.
   */
  static Ref<PoolAddress> literal(String text) {
    return Ref.parse(POOL_ADDRESS, "[" + Ascii.truncate(text.replace('/', '_'), 255, "") + "]");
  }

  /** The name of a resource, or the address or host name that a stand-in stands for. */
  public static String textOf(Ref<?> id) {
    boolean literal =
        id.type() == POOL_ADDRESS && id.parent().isEmpty() && id.name().startsWith("[");
    return literal ? id.name().substring(1, id.name().length() - 1) : id.name();
  }

  /** Whether any NIC at all could be behind a pool address that has no known holder. */
  boolean couldBeAnywhere(Ref<?> address) {
    if (topology.find(address).orElse(null) instanceof PoolAddress member) {
      return !isLocated(member);
    }
    return !isIpAddress(address)
        && PLATFORM_DOMAINS.stream().noneMatch(Names.fold(textOf(address))::endsWith);
  }

  /**
   * Whether a pool address is given by number, so that whatever has an unknown address could have
   * it.
   */
  boolean isIpAddress(Ref<?> address) {
    return address.parent().isPresent() || IpAddress.tryParse(textOf(address)).isPresent();
  }

  /**
   * What has a gateway member's address, but not in a network that the gateway is known to reach.
   */
  List<Resource> lookalikesOf(Ref<?> address) {
    return address.parent().isPresent()
        ? List.of()
        : IpAddress.tryParse(textOf(address)).map(byAddress.get()::get).orElse(ImmutableList.of());
  }

  private boolean isLocated(PoolAddress member) {
    return member.address().isPresent()
        && networkOf(member).filter(id -> !id.isUnknown()).isPresent();
  }

  /** Whether the input tells the addresses, and their network, of a NIC or a private frontend. */
  boolean isLocated(Ref<?> holder) {
    List<? extends Resource> parts =
        holder.type() == NIC
            ? topology.children(holder, IP_CONFIGURATION)
            : topology.find(holder).stream().toList();
    return !parts.isEmpty()
        && parts.stream().allMatch(it -> !addressesOf(it).isEmpty() && networkOf(it).isPresent());
  }

  /** The network of what holds a private address, if the input tells it. */
  Optional<Ref<VirtualNetwork>> networkOf(Resource holder) {
    Optional<? extends Ref<?>> subnet =
        holder instanceof IpConfiguration configuration
            ? subnetOf(configuration)
            : holder.references().stream().filter(link -> link.type() == SUBNET).findFirst();
    return subnet.map(id -> id.parent(NETWORK)).filter(network -> !network.isUnknown());
  }

  private static Collection<IpAddress> addressesOf(Resource holder) {
    if (holder instanceof NetworkService service) {
      return service.privateAddresses();
    }
    Optional<IpAddress> address =
        holder instanceof IpConfiguration configuration
            ? configuration.privateAddress()
            : holder instanceof Frontend frontend
                ? frontend.privateAddress()
                : ((AppGatewayFrontend) holder).privateAddress();
    return address.map(List::of).orElse(List.of());
  }

  private Iterable<Resource> holders() {
    return Iterables.concat(
        topology.all(IP_CONFIGURATION),
        topology.all(FRONTEND),
        topology.all(APP_GATEWAY_FRONTEND),
        TrafficGraph.servicesOf(topology));
  }

  private ImmutableListMultimap<NetworkAddress, Resource> indexPlaces() {
    ImmutableListMultimap.Builder<NetworkAddress, Resource> index = ImmutableListMultimap.builder();
    for (Resource holder : holders()) {
      for (IpAddress address : addressesOf(holder)) {
        networkOf(holder)
            .ifPresent(network -> index.put(new NetworkAddress(network, address), holder));
      }
    }
    return index.build();
  }

  private ImmutableListMultimap<IpAddress, Resource> indexAddresses() {
    ImmutableListMultimap.Builder<IpAddress, Resource> index = ImmutableListMultimap.builder();
    holders().forEach(holder -> addressesOf(holder).forEach(address -> index.put(address, holder)));
    topology
        .all(PUBLIC_IP)
        .forEach(ip -> ip.address().ifPresent(address -> index.put(address, ip)));
    return index.build();
  }
}
