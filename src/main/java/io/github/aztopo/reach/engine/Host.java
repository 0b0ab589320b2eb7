package io.github.aztopo.reach.engine;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.traffic.Member;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Something with one private address, or with several alike: an IP configuration of a NIC or a
 * scale set, an application gateway, or a machine imagined in a subnet. Equal only to itself.
 */
public final class Host {
  /**
   * All that security groups and routes can tell of a host, but for its address.
   *
   * @param nicSecurityGroup an unknown reference if the input does not tell whether there is one
   * @param located whether its address is known
   * @param doubtful whether it may not exist, since the input does not tell a machine's addresses
   */
  record Profile(
      Ref<Subnet> subnet,
      IpVersion version,
      Optional<Ref<SecurityGroup>> nicSecurityGroup,
      Set<Ref<?>> groups,
      Set<Ref<?>> possibleGroups,
      boolean located,
      boolean doubtful) {}

  private final Ref<?> id;
  private final Ref<?> machine;
  final Profile profile;

  /** Empty unless it is located. */
  final Ranges<BigInteger> addresses;

  /** Unknown if it may have one. A scale set stands for the public IPs of its instances. */
  final Optional<Ref<?>> publicIp;

  final boolean secondary;

  /** The pools, NAT rules and NAT pools that it joins. */
  final List<Member> memberships;

  Host(
      Ref<?> id,
      Ref<?> machine,
      Profile profile,
      Ranges<BigInteger> addresses,
      Optional<Ref<?>> publicIp,
      boolean secondary,
      List<Member> memberships) {
    this.id = id;
    this.machine = machine;
    this.profile = profile;
    this.addresses = addresses;
    this.publicIp = publicIp;
    this.secondary = secondary;
    this.memberships = memberships;
  }

  /** One that has no public IP and joins nothing. */
  static Host plain(Ref<?> id, Profile profile, Ranges<BigInteger> addresses) {
    return new Host(id, id, profile, addresses, Optional.empty(), false, List.of());
  }

  /** Its IP configuration, scale set, gateway or subnet. */
  public Ref<?> id() {
    return id;
  }

  /** The VM of an IP configuration or, with none in the input, its NIC. Otherwise the ID. */
  public Ref<?> machine() {
    return machine;
  }
}
