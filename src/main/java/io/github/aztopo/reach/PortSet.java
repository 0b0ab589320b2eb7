package io.github.aztopo.reach;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.reach.engine.Ranges;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A set of TCP and UDP ports, from 1 to 65535. */
public final class PortSet {
  private static final int LAST = 65535;

  /** UDP ports follow the TCP ones on one number line. */
  private static final int UDP_OFFSET = LAST + 1;

  private static final PortSet NONE = new PortSet(Ranges.none());
  private static final PortSet ALL = of(Protocol.ALL, 1, LAST);

  private final Ranges<Integer> numbers;

  private PortSet(Ranges<Integer> numbers) {
    this.numbers = numbers;
  }

  /** One TCP port. */
  public static PortSet port(int port) {
    return of(Protocol.TCP, port, port);
  }

  /** These TCP ports. */
  public static PortSet ports(int first, int... more) {
    return Arrays.stream(more).mapToObj(PortSet::port).reduce(port(first), PortSet::union);
  }

  /** Every TCP and UDP port. */
  public static PortSet allPorts() {
    return ALL;
  }

  /** The empty set. */
  public static PortSet noPorts() {
    return NONE;
  }

  /**
   * An inclusive range. {@link Protocol#ALL} is both TCP and UDP.
   *
   * @throws InputException unless 1 &le; first &le; last &le; 65535
   */
  public static PortSet of(Protocol protocol, int first, int last) {
    if (first < 1 || first > last || last > LAST) {
      throw notPorts(first == last ? Integer.toString(first) : first + "-" + last);
    }
    Ranges<Integer> tcp = Ranges.of(first, last + 1);
    Ranges<Integer> udp = Ranges.of(UDP_OFFSET + first, UDP_OFFSET + last + 1);
    return new PortSet(
        protocol == Protocol.TCP ? tcp : protocol == Protocol.UDP ? udp : tcp.union(udp));
  }

  /**
   * Parses {@code 443}, {@code udp/53}, {@code tcp/8000-8080}, {@code udp/*}, {@code all}, or
   * several of them with commas between. A bare number is a TCP port.
   *
   * @throws InputException if the text is none of these
   */
  public static PortSet parse(String text) {
    return Splitter.on(',')
        .trimResults()
        .splitToStream(text)
        .map(PortSet::parseOne)
        .reduce(NONE, PortSet::union);
  }

  private static PortSet parseOne(String text) {
    String folded = Names.fold(text);
    if (folded.equals("all")) {
      return ALL;
    }
    Protocol protocol = folded.startsWith("udp/") ? Protocol.UDP : Protocol.TCP;
    String range = protocol == Protocol.UDP || folded.startsWith("tcp/") ? text.substring(4) : text;
    if (range.equals("*")) {
      return of(protocol, 1, LAST);
    }
    int dash = range.indexOf('-');
    Integer first = Ints.tryParse(dash < 0 ? range : range.substring(0, dash));
    Integer last = Ints.tryParse(range.substring(dash + 1));
    if (first == null || last == null) {
      throw notPorts(text);
    }
    return of(protocol, first, last);
  }

  private static InputException notPorts(String text) {
    return new InputException(
        "\""
            + text
            + "\" is not a port or a range of ports. Write one such as 443, udp/53 or 8000-8080, from 1 to 65535.");
  }

  /** The ports in either. */
  public PortSet union(PortSet other) {
    return reusing(numbers.union(other.numbers), other);
  }

  /** The ports in both. */
  public PortSet intersection(PortSet other) {
    return equals(ALL)
        ? other
        : other.equals(ALL) ? this : reusing(numbers.intersection(other.numbers), other);
  }

  /** The ports that are not in the other. */
  public PortSet minus(PortSet other) {
    return reusing(numbers.minus(other.numbers), other);
  }

  private PortSet reusing(Ranges<Integer> result, PortSet other) {
    return result.equals(numbers)
        ? this
        : result.equals(other.numbers) ? other : new PortSet(result);
  }

  /** Whether it has no port. */
  public boolean isEmpty() {
    return numbers.isEmpty();
  }

  /** Whether it has every port of the other. */
  public boolean containsAll(PortSet other) {
    return numbers.containsAll(other.numbers);
  }

  /** Whether they share a port. */
  public boolean overlaps(PortSet other) {
    return numbers.overlaps(other.numbers);
  }

  /** Its lowest port alone, TCP before UDP. Empty if it has none. */
  public PortSet first() {
    return isEmpty() ? this : new PortSet(Ranges.of(numbers.start(0), numbers.start(0) + 1));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof PortSet that && numbers.equals(that.numbers);
  }

  @Override
  public int hashCode() {
    return numbers.hashCode();
  }

  /** As {@link #parse} reads it, such as {@code tcp/80,tcp/443}. The empty set is {@code none}. */
  @Override
  public String toString() {
    if (isEmpty() || equals(ALL)) {
      return isEmpty() ? "none" : "all";
    }
    List<String> parts = new ArrayList<>();
    for (int i = 0; i < numbers.count(); i++) {
      int first = numbers.start(i) % UDP_OFFSET;
      int last = (numbers.end(i) - 1) % UDP_OFFSET;
      parts.add(
          (numbers.start(i) < UDP_OFFSET ? "tcp/" : "udp/")
              + (first == last ? first : first == 1 && last == LAST ? "*" : first + "-" + last));
    }
    return String.join(",", parts);
  }
}
