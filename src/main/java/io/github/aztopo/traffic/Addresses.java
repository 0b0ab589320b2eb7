package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.unknown.UnknownReads;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Where private addresses lie, and who has each. */
public final class Addresses {
  private record NetworkAddress(Ref<VirtualNetwork> network, IpAddress address) {}

  private final Topology topology;
  private final Supplier<ImmutableListMultimap<NetworkAddress, IpConfiguration>> holders =
      UnknownReads.memoize(this::index);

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
    Optional<Ref<VirtualNetwork>> network = networkOf(member).filter(id -> !id.isUnknown());
    return network.isEmpty() || member.address().isEmpty()
        ? ImmutableList.of()
        : holders.get().get(new NetworkAddress(network.get(), member.address().get()));
  }

  /** Whether the input tells both the address and the network of a pool address. */
  boolean isLocated(PoolAddress member) {
    return member.address().isPresent()
        && networkOf(member).filter(id -> !id.isUnknown()).isPresent();
  }

  /** Whether the input tells the address and the network of each of a NIC's IP configurations. */
  boolean isLocated(Ref<Nic> nic) {
    List<IpConfiguration> configurations = topology.children(nic, IP_CONFIGURATION);
    return !configurations.isEmpty()
        && configurations.stream().allMatch(it -> locate(it).isPresent());
  }

  private Optional<NetworkAddress> locate(IpConfiguration configuration) {
    return configuration
        .privateAddress()
        .flatMap(
            address ->
                subnetOf(configuration)
                    .filter(subnet -> !subnet.isUnknown())
                    .map(subnet -> new NetworkAddress(subnet.parent(NETWORK), address)));
  }

  private ImmutableListMultimap<NetworkAddress, IpConfiguration> index() {
    ImmutableListMultimap.Builder<NetworkAddress, IpConfiguration> index =
        ImmutableListMultimap.builder();
    for (IpConfiguration configuration : topology.all(IP_CONFIGURATION)) {
      locate(configuration).ifPresent(place -> index.put(place, configuration));
    }
    return index.build();
  }
}
