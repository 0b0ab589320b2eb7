package io.github.aztopo.reach.engine;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** IPv4 and then IPv6 addresses on one number line, and the ranges that mean something to Azure. */
public final class AddressSpace {
  private static final BigInteger IPV6_START = BigInteger.ONE.shiftLeft(32);
  private static final Ranges<BigInteger> IPV4 = of("0.0.0.0/0");
  private static final Ranges<BigInteger> IPV6 = of("::/0");

  static final Ranges<BigInteger> ALL = IPV4.union(IPV6);

  /** Where health probes come from: the AzureLoadBalancer tag. */
  static final Ranges<BigInteger> PROBES = of("168.63.129.16", "fe80::1234:5678:9abc");

  /** The host's DNS and metadata services, which no route applies to. */
  static final Ranges<BigInteger> PLATFORM = of("168.63.129.16", "169.254.169.254");

  /** The Internet tag. Azure also leaves out some ranges of its own, which change. */
  static final Ranges<BigInteger> PUBLIC =
      of("0.0.0.0/0", "2000::/3")
          .minus(
              of(
                  "0.0.0.0/8",
                  "10.0.0.0/8",
                  "100.64.0.0/10",
                  "127.0.0.0/8",
                  "169.254.0.0/16",
                  "172.16.0.0/12",
                  "192.0.2.0/24",
                  "192.168.0.0/16",
                  "198.18.0.0/15",
                  "224.0.0.0/3"));

  private AddressSpace() {}

  static Ranges<BigInteger> of(IpVersion version) {
    return version == IpVersion.IPV4 ? IPV4 : IPV6;
  }

  private static Ranges<BigInteger> of(String... prefixes) {
    return of(Arrays.stream(prefixes).map(Cidr::parse).toList());
  }

  public static Ranges<BigInteger> of(Collection<Cidr> prefixes) {
    List<Ranges<BigInteger>> all = new ArrayList<>();
    prefixes.forEach(prefix -> all.add(of(prefix)));
    return Ranges.union(all);
  }

  public static Ranges<BigInteger> of(Cidr prefix) {
    return Ranges.of(number(prefix.first()), number(prefix.last()).add(BigInteger.ONE));
  }

  static Ranges<BigInteger> of(IpAddress address) {
    return Ranges.of(number(address), number(address).add(BigInteger.ONE));
  }

  /** What Azure hands out of a subnet's prefix: all but the first four addresses and the last. */
  static Ranges<BigInteger> usable(Cidr prefix) {
    Ranges<BigInteger> usable =
        Ranges.of(number(prefix.first()).add(BigInteger.valueOf(4)), number(prefix.last()));
    return usable.isEmpty() ? of(prefix) : usable;
  }

  static BigInteger number(IpAddress address) {
    return address.version() == IpVersion.IPV4 ? address.value() : address.value().add(IPV6_START);
  }

  /** Empty for a service tag, text with a hole, or anything else that is no address or prefix. */
  static Optional<Cidr> tryParse(String text) {
    if (text.isEmpty() || !(Character.isDigit(text.charAt(0)) || text.indexOf(':') >= 0)) {
      return Optional.empty();
    }
    try {
      return Optional.of(Cidr.parse(text));
    } catch (InputException notAPrefix) {
      return Optional.empty();
    }
  }

  /** Whether it is spelled like a service tag, such as {@code Storage.WestEurope}. */
  static boolean isTag(String text) {
    return !text.isEmpty()
        && Character.isLetter(text.charAt(0))
        && text.chars()
            .allMatch(
                c -> c < 128 && (Character.isLetterOrDigit(c) || c == '.' || c == '_' || c == '-'));
  }

  /** Whether they are more than half of the public addresses of either family. */
  static boolean isMostOfInternet(Ranges<BigInteger> addresses) {
    return Stream.of(IPV4, IPV6)
        .map(PUBLIC::intersection)
        .anyMatch(all -> size(all.intersection(addresses)).shiftLeft(1).compareTo(size(all)) > 0);
  }

  private static BigInteger size(Ranges<BigInteger> addresses) {
    BigInteger size = BigInteger.ZERO;
    for (int i = 0; i < addresses.count(); i++) {
      size = size.add(addresses.end(i).subtract(addresses.start(i)));
    }
    return size;
  }

  /** The fewest prefixes that make up the addresses. */
  static ImmutableList<Cidr> prefixes(Ranges<BigInteger> addresses) {
    ImmutableList.Builder<Cidr> prefixes = ImmutableList.builder();
    for (IpVersion version : IpVersion.values()) {
      Ranges<BigInteger> family = addresses.intersection(of(version));
      BigInteger offset = of(version).start(0);
      for (int i = 0; i < family.count(); i++) {
        BigInteger start = family.start(i).subtract(offset);
        BigInteger end = family.end(i).subtract(offset);
        while (start.compareTo(end) < 0) {
          int fits = end.subtract(start).bitLength() - 1;
          int hostBits = start.signum() == 0 ? fits : Math.min(fits, start.getLowestSetBit());
          prefixes.add(Cidr.of(IpAddress.of(version, start), version.bits() - hostBits));
          start = start.add(BigInteger.ONE.shiftLeft(hostBits));
        }
      }
    }
    return prefixes.build();
  }
}
