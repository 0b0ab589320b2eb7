package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.text.Names;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The source or the destination of some packets, as rules and routes see it.
 *
 * @param each whether the packets have each of the addresses, so that the set may be split. If not,
 *     they have one, and the input does not tell which.
 * @param network the network that it is in, which may be unknown. Null outside the topology.
 * @param groups its application security groups
 * @param possibleGroups those that it may be in. The unknown reference stands for all.
 * @param serviceTag a tag that it is known to belong to, folded
 */
public record Party(
    Ranges<BigInteger> addresses,
    boolean each,
    @Nullable Ref<VirtualNetwork> network,
    Set<Ref<?>> groups,
    Set<Ref<?>> possibleGroups,
    @Nullable String serviceTag) {

  static final Set<Ref<?>> ANY_GROUP = Set.of(Ref.unknown(APPLICATION_SECURITY_GROUP));

  private static final Party INTERNET = outside(AddressSpace.PUBLIC.minus(AddressSpace.PROBES));

  /** Every public address but that of the probes. */
  public static Party internet() {
    return INTERNET;
  }

  /** Every address but that of the probes, in any application security group. */
  public static Party everyAddress() {
    return new Party(
        AddressSpace.ALL.minus(AddressSpace.PROBES), true, null, Set.of(), ANY_GROUP, null);
  }

  /** A load balancer's health probes. */
  public static Party probe(IpVersion version) {
    return outside(AddressSpace.PROBES.intersection(AddressSpace.of(version)));
  }

  /** Some IPv4 address of a service tag, such as {@code GatewayManager}. */
  public static Party tag(String name) {
    Ranges<BigInteger> addresses = INTERNET.addresses.intersection(AddressSpace.of(IpVersion.IPV4));
    return new Party(addresses, false, null, Set.of(), Set.of(), Names.fold(name));
  }

  /** Each of these addresses, which belong to no machine. */
  public static Party outside(Ranges<BigInteger> addresses) {
    return new Party(addresses, true, null, Set.of(), Set.of(), null);
  }

  /** One of these addresses, of something that is in no application security group. */
  static Party oneOf(Ranges<BigInteger> addresses, @Nullable Ref<VirtualNetwork> network) {
    return new Party(addresses, false, network, Set.of(), Set.of(), null);
  }

  Party at(Ranges<BigInteger> narrowed) {
    return new Party(narrowed, each, network, groups, possibleGroups, serviceTag);
  }

  /** What is left of it in one family. Empty if nothing is. */
  Optional<Party> in(IpVersion version) {
    Ranges<BigInteger> family = AddressSpace.of(version);
    return family.containsAll(addresses)
        ? Optional.of(this)
        : Optional.of(at(addresses.intersection(family))).filter(it -> !it.addresses.isEmpty());
  }

  boolean isOnInternet() {
    return network == null && AddressSpace.PUBLIC.containsAll(addresses);
  }

  List<RangeIndex.Part<BigInteger>> partsIn(RangeIndex<BigInteger> index) {
    return each ? index.split(addresses) : List.of(index.whole(addresses));
  }

  /** As a security rule would name it. */
  @Override
  public String toString() {
    if (AddressSpace.PROBES.containsAll(addresses)) {
      return "AzureLoadBalancer";
    }
    if (AddressSpace.isMostOfInternet(addresses)) {
      return network == null ? "Internet" : "its subnet";
    }
    Ranges<BigInteger> shown = addresses;
    if (!each && addresses.count() == 1 && network != null) {
      // The subnet's prefix, rather than the many that make up its usable part.
      Ranges<BigInteger> prefix =
          Ranges.of(
              addresses.start(0).subtract(BigInteger.valueOf(4)),
              addresses.end(0).add(BigInteger.ONE));
      shown = AddressSpace.prefixes(prefix).size() == 1 ? prefix : addresses;
    }
    return Names.list(AddressSpace.prefixes(shown));
  }
}
