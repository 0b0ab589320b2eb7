package io.github.aztopo.hcl.functions;

import static io.github.aztopo.hcl.functions.Arguments.require;
import static io.github.aztopo.hcl.value.Type.NUMBER;
import static io.github.aztopo.hcl.value.Type.STRING;

import com.google.common.base.Splitter;
import com.google.common.net.InetAddresses;
import com.google.common.primitives.Ints;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Sequence;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Value;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The {@code cidr} functions. */
final class NetworkFunctions {
  private static final int IPV4_BITS = 32;
  private static final int IPV6_BITS = 128;
  private static final Pattern IPV4 = Pattern.compile("(\\d{1,9}\\.){3}\\d{1,9}");

  /** A prefix with its host bits cleared. */
  private record Network(BigInteger start, int length, int bits) {
    BigInteger size(int prefixLength) {
      return BigInteger.ONE.shiftLeft(bits - prefixLength);
    }

    String address(BigInteger offset) {
      BigInteger address = start.add(offset);
      return InetAddresses.toAddrString(
          bits == IPV4_BITS
              ? InetAddresses.fromIPv4BigInteger(address)
              : InetAddresses.fromIPv6BigInteger(address));
    }
  }

  private NetworkFunctions() {}

  static @Nullable BuiltIn find(String name) {
    return switch (name) {
      case "cidrhost" -> BuiltIn.of(STRING, NetworkFunctions::host, STRING, NUMBER);
      case "cidrnetmask" -> BuiltIn.of(STRING, NetworkFunctions::netmask, STRING);
      case "cidrsubnet" -> BuiltIn.of(STRING, NetworkFunctions::subnet, STRING, NUMBER, NUMBER);
      case "cidrsubnets" ->
          BuiltIn.of(Type.list(STRING), NetworkFunctions::subnets, STRING).thenAnyNumberOf(NUMBER);
      default -> null;
    };
  }

  private static Network parse(String text) {
    int slash = text.indexOf('/');
    String digits = text.substring(slash + 1);
    Integer length = slash < 0 || digits.startsWith("-") ? null : Ints.tryParse(digits);
    String address = text.substring(0, Math.max(slash, 0));
    int bits = address.contains(":") ? IPV6_BITS : IPV4_BITS;
    BigInteger start = bits == IPV6_BITS ? ipv6(address) : ipv4(address);
    if (start == null || length == null || length > bits) {
      throw new EvaluationException("The prefix is not in CIDR notation, such as 10.0.0.0/16.");
    }
    return new Network(start.shiftRight(bits - length).shiftLeft(bits - length), length, bits);
  }

  /** Terraform takes leading zeros as decimal, which Guava refuses. */
  private static @Nullable BigInteger ipv4(String address) {
    if (!IPV4.matcher(address).matches()) {
      return null;
    }
    long number = 0;
    for (String octet : Splitter.on('.').split(address)) {
      if (Integer.parseInt(octet) > 255) {
        return null;
      }
      number = number << Byte.SIZE | Integer.parseInt(octet);
    }
    return BigInteger.valueOf(number);
  }

  private static @Nullable BigInteger ipv6(String address) {
    return !address.contains("%") && InetAddresses.isInetAddress(address)
        ? InetAddresses.toBigInteger(InetAddresses.forString(address))
        : null;
  }

  private static Value host(Arguments a) {
    Network network = parse(a.string(0));
    BigInteger size = network.size(network.length);
    BigInteger number = a.number(1).whole();
    BigInteger offset = number.signum() < 0 ? size.add(number) : number;
    require(offset.signum() >= 0 && offset.compareTo(size) < 0, "The prefix has no such host.");
    return Text.of(network.address(offset));
  }

  private static Value netmask(Arguments a) {
    Network network = parse(a.string(0));
    require(network.bits == IPV4_BITS, "An IPv6 prefix has no netmask.");
    Network all = new Network(BigInteger.ZERO, 0, IPV4_BITS);
    return Text.of(all.address(all.size(0).subtract(all.size(network.length))));
  }

  private static Value subnet(Arguments a) {
    Network network = parse(a.string(0));
    int added = a.integer(1);
    BigInteger number = a.number(2).whole();
    require(
        added >= 0 && added <= network.bits - network.length, "The prefix cannot be that long.");
    require(number.signum() >= 0 && number.bitLength() <= added, "The prefix has no such subnet.");
    int length = network.length + added;
    return Text.of(network.address(number.multiply(network.size(length))) + "/" + length);
  }

  private static Value subnets(Arguments a) {
    Network network = parse(a.string(0));
    List<String> prefixes = new ArrayList<>();
    BigInteger used = BigInteger.ZERO;
    for (int i = 1; i < a.size(); i++) {
      int added = a.integer(i);
      require(added >= 1 && added <= IPV4_BITS, "Each subnet adds from 1 to 32 bits.");
      int length = network.length + added;
      require(length <= network.bits, "The prefix cannot be that long.");
      BigInteger size = network.size(length);
      BigInteger offset = used.add(used.negate().mod(size));
      used = offset.add(size);
      require(used.compareTo(network.size(network.length)) <= 0, "The subnets do not all fit.");
      prefixes.add(network.address(offset) + "/" + length);
    }
    return Sequence.ofStrings(prefixes);
  }
}
