package io.github.aztopo.reach.engine;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.VirtualNetwork;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;

/**
 * A subnet, with what applies to all that is in it.
 *
 * @param declared empty if the topology does not describe it
 * @param securityGroup an unknown reference if the input does not tell whether it has one
 */
record Site(
    Ref<Subnet> subnet,
    Ref<VirtualNetwork> network,
    Optional<Subnet> declared,
    Optional<Ref<SecurityGroup>> securityGroup,
    Routes routes) {

  /** Its prefixes. Empty if they are not known. */
  List<Cidr> prefixes() {
    return declared
        .filter(Subnet.PREFIXES::isKnown)
        .<List<Cidr>>map(it -> it.prefixes().asList())
        .orElse(List.of());
  }

  /** The addresses that something in it could get. */
  Ranges<BigInteger> candidates(IpVersion version) {
    Ranges<BigInteger> family = AddressSpace.of(version);
    Ranges<BigInteger> own =
        Ranges.union(Lists.transform(prefixes(), AddressSpace::usable)).intersection(family);
    Ranges<BigInteger> near =
        own.isEmpty() ? AddressSpace.of(routes.around().space()).intersection(family) : own;
    return near.isEmpty() ? family : near;
  }
}
