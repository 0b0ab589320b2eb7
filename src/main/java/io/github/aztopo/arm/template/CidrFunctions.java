package io.github.aztopo.arm.template;

import io.github.aztopo.arm.template.Value.Int;
import io.github.aztopo.arm.template.Value.Text;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpVersion;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Address arithmetic. */
final class CidrFunctions {
  private CidrFunctions() {}

  static @Nullable Value apply(Call call) {
    return switch (call.function()) {
      case "parsecidr" -> describe(network(call));
      case "cidrsubnet" -> subnet(call, network(call));
      case "cidrhost" -> host(call, network(call));
      default -> null;
    };
  }

  private static Cidr network(Call call) {
    String text = call.knownText(0);
    Cidr network = call.place().node().placing(() -> Cidr.parse(text));
    if (!network.hasLength()) {
      throw call.error("needs a prefix with its length, such as 10.0.0.0/16");
    }
    return network.aligned();
  }

  private static int bits(Cidr network) {
    return network.version() == IpVersion.IPV4 ? 32 : 128;
  }

  /** The addresses at each end that no host can have: IPv4's network and broadcast addresses. */
  private static int reserved(Cidr network) {
    return network.version() == IpVersion.IPV4 && network.length() < 31 ? 1 : 0;
  }

  private static IpAddress plus(IpAddress address, BigInteger offset) {
    return IpAddress.of(address.version(), address.value().add(offset));
  }

  private static Value describe(Cidr network) {
    BigInteger reserved = BigInteger.valueOf(reserved(network));
    boolean pair = network.version() == IpVersion.IPV4 && network.length() == 31;
    IpAddress lastUsable = pair ? network.first() : plus(network.last(), reserved.negate());
    BigInteger mask = BigInteger.ONE.shiftLeft(bits(network)).subtract(network.size());
    ObjectValue parts =
        new ObjectValue()
            .put("network", Lazy.of(network.first().toString()))
            .put("netmask", Lazy.of(IpAddress.of(network.version(), mask).toString()));
    if (network.version() == IpVersion.IPV4) {
      parts.put("broadcast", Lazy.of(network.last().toString()));
    }
    return parts
        .put("firstUsable", Lazy.of(plus(network.first(), reserved).toString()))
        .put("lastUsable", Lazy.of(lastUsable.toString()))
        .put("cidr", Lazy.of(new Int(network.length())));
  }

  private static Value subnet(Call call, Cidr network) {
    long length = call.integer(1);
    if (length < network.length() || length > bits(network)) {
      throw call.error("cannot cut a /" + length + " from " + network);
    }
    BigInteger offset = BigInteger.valueOf(call.integer(2)).shiftLeft(bits(network) - (int) length);
    if (offset.signum() < 0 || offset.compareTo(network.size()) >= 0) {
      throw call.error("finds no /" + length + " number " + call.integer(2) + " in " + network);
    }
    return new Text(Cidr.of(plus(network.first(), offset), (int) length).toString());
  }

  private static Value host(Call call, Cidr network) {
    int skipped = network.version() == IpVersion.IPV4 ? reserved(network) : 1;
    BigInteger offset = BigInteger.valueOf(call.integer(1)).add(BigInteger.valueOf(skipped));
    if (call.integer(1) < 0
        || offset.add(BigInteger.valueOf(reserved(network))).compareTo(network.size()) >= 0) {
      throw call.error("finds no host number " + call.integer(1) + " in " + network);
    }
    return new Text(plus(network.first(), offset).toString());
  }
}
