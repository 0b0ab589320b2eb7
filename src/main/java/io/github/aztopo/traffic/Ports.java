package io.github.aztopo.traffic;

import io.github.aztopo.model.Protocol;

/** A protocol and an inclusive range of destination ports. */
public record Ports(Protocol protocol, int first, int last) {
  /** Every port of every protocol. */
  public static final Ports ANY = new Ports(Protocol.ALL, 0, 65535);

  /** One port. */
  public static Ports of(Protocol protocol, int port) {
    return new Ports(protocol, port, port);
  }

  /** Whether some packet is in both. */
  public boolean overlaps(Ports other) {
    return (protocol == other.protocol
            || protocol == Protocol.ALL
            || other.protocol == Protocol.ALL)
        && Math.max(first, other.first) <= Math.min(last, other.last);
  }
}
