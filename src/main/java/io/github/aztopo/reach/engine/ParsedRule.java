package io.github.aztopo.reach.engine;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.primitives.Ints;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.SecurityRule.Access;
import io.github.aztopo.model.SecurityRule.Direction;
import io.github.aztopo.model.SecurityRule.IpProtocol;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.text.Names;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * A security rule as sets. Where the input does not tell a field, the field matches everything and
 * the rule has a doubt.
 *
 * @param declared empty for one of Azure's default rules
 * @param allows unknown if its access is
 * @param doubt the name of an attribute, other than its addresses and access, that is not known
 */
public record ParsedRule(
    String name,
    Optional<SecurityRule> declared,
    int priority,
    Verdict allows,
    IpProtocol protocol,
    Addresses source,
    Ranges<Integer> sourcePorts,
    Addresses destination,
    Ranges<Integer> destinationPorts,
    PortSet ports,
    Optional<String> doubt) {

  static final Ranges<Integer> EVERY_PORT = Ranges.of(1, 65536);

  /**
   * One side of a rule.
   *
   * @param tags folded
   * @param known false if it may match more than is listed here
   */
  public record Addresses(
      boolean any,
      Ranges<BigInteger> literal,
      Set<String> tags,
      Set<Ref<?>> groups,
      boolean known) {

    static Addresses of(Collection<String> texts, List<? extends Ref<?>> groups, boolean known) {
      List<Cidr> prefixes = new ArrayList<>();
      Set<String> tags = new TreeSet<>();
      boolean any = false;
      boolean understood = known;
      for (String written : texts) {
        String text = written.strip();
        Optional<Cidr> prefix = AddressSpace.tryParse(text);
        if (prefix.isPresent()) {
          prefixes.add(prefix.get());
        } else if (text.equals("*") || text.equalsIgnoreCase("any")) {
          // An unknown side looks like one that names nothing, which means any.
          any = known;
        } else if (AddressSpace.isTag(text)) {
          tags.add(Names.fold(text));
        } else {
          understood = false;
        }
      }
      return new Addresses(
          any, AddressSpace.of(prefixes), tags, ImmutableSet.copyOf(groups), understood);
    }

    /** Whether it certainly matches all that the other does, in any subnet. */
    public boolean covers(Addresses other) {
      return any
          || (other.known
              && !other.any
              && literal.containsAll(other.literal)
              && tags.containsAll(other.tags)
              && groups.containsAll(other.groups));
    }
  }

  private static final ImmutableList<Attribute<SecurityRule, ?>> MATCHED =
      ImmutableList.of(
          SecurityRule.PRIORITY,
          SecurityRule.DIRECTION,
          SecurityRule.PROTOCOL,
          SecurityRule.SOURCE_PORTS,
          SecurityRule.DESTINATION_PORTS);

  public static ParsedRule of(SecurityRule rule) {
    Optional<String> doubt = Optional.empty();
    for (Attribute<SecurityRule, ?> attribute : MATCHED) {
      doubt = attribute.isKnown(rule) ? doubt : Optional.of(attribute.name());
    }
    Optional<Ranges<Integer>> from = ports(rule, SecurityRule.SOURCE_PORTS);
    Optional<Ranges<Integer>> to = ports(rule, SecurityRule.DESTINATION_PORTS);
    if (doubt.isEmpty() && (from.isEmpty() || to.isEmpty())) {
      doubt =
          Optional.of(
              (from.isEmpty() ? SecurityRule.SOURCE_PORTS : SecurityRule.DESTINATION_PORTS).name());
    }
    IpProtocol protocol = SecurityRule.PROTOCOL.isKnown(rule) ? rule.protocol() : IpProtocol.ANY;
    return new ParsedRule(
        rule.name(),
        Optional.of(rule),
        SecurityRule.PRIORITY.isKnown(rule) ? rule.priority() : Integer.MIN_VALUE,
        SecurityRule.ACCESS.isKnown(rule)
            ? Verdict.of(rule.access() == Access.ALLOW)
            : Verdict.UNKNOWN,
        protocol,
        Addresses.of(
            rule.allSources(),
            rule.sourceGroups(),
            SecurityRule.SOURCE.isKnown(rule)
                && SecurityRule.SOURCES.isKnown(rule)
                && SecurityRule.SOURCE_GROUPS.isKnown(rule)),
        from.orElse(EVERY_PORT),
        Addresses.of(
            rule.allDestinations(),
            rule.destinationGroups(),
            SecurityRule.DESTINATION.isKnown(rule)
                && SecurityRule.DESTINATIONS.isKnown(rule)
                && SecurityRule.DESTINATION_GROUPS.isKnown(rule)),
        to.orElse(EVERY_PORT),
        portSet(protocol, to.orElse(EVERY_PORT)),
        doubt);
  }

  /** The rules with which Azure ends every security group. */
  public static List<ParsedRule> defaults(Direction direction) {
    return direction == Direction.INBOUND
        ? List.of(
            standard("AllowVnetInBound", 65000, true, "VirtualNetwork", "VirtualNetwork"),
            standard("AllowAzureLoadBalancerInBound", 65001, true, "AzureLoadBalancer", "*"),
            standard("DenyAllInBound", 65500, false, "*", "*"))
        : List.of(
            standard("AllowVnetOutBound", 65000, true, "VirtualNetwork", "VirtualNetwork"),
            standard("AllowInternetOutBound", 65001, true, "*", "Internet"),
            standard("DenyAllOutBound", 65500, false, "*", "*"));
  }

  private static ParsedRule standard(
      String name, int priority, boolean allows, String from, String to) {
    return new ParsedRule(
        name,
        Optional.empty(),
        priority,
        Verdict.of(allows),
        IpProtocol.ANY,
        Addresses.of(List.of(from), List.of(), true),
        EVERY_PORT,
        Addresses.of(List.of(to), List.of(), true),
        EVERY_PORT,
        PortSet.allPorts(),
        Optional.empty());
  }

  private static Optional<Ranges<Integer>> ports(
      SecurityRule rule, Attribute<SecurityRule, ? extends Set<String>> attribute) {
    if (!attribute.isKnown(rule)) {
      return Optional.empty();
    }
    List<Ranges<Integer>> ranges = new ArrayList<>();
    for (String written : attribute.get(rule)) {
      String text = written.strip().equals("*") ? "0-65535" : written;
      int dash = text.indexOf('-');
      Integer first = Ints.tryParse((dash < 0 ? text : text.substring(0, dash)).strip());
      Integer last = Ints.tryParse(text.substring(dash + 1).strip());
      if (first == null || last == null || first > last || last > 65535) {
        return Optional.empty();
      }
      ranges.add(Ranges.of(Math.max(first, 1), last + 1));
    }
    return Optional.of(ranges.isEmpty() ? EVERY_PORT : Ranges.union(ranges));
  }

  private static PortSet portSet(IpProtocol protocol, Ranges<Integer> numbers) {
    PortSet ports = PortSet.noPorts();
    if (protocol == IpProtocol.TCP || protocol == IpProtocol.UDP || protocol == IpProtocol.ANY) {
      Protocol carried =
          protocol == IpProtocol.ANY
              ? Protocol.ALL
              : protocol == IpProtocol.TCP ? Protocol.TCP : Protocol.UDP;
      for (int i = 0; i < numbers.count(); i++) {
        ports = ports.union(PortSet.of(carried, numbers.start(i), numbers.end(i) - 1));
      }
    }
    return ports;
  }

  /** Whether it certainly matches every packet that the other does, of any protocol. */
  public boolean covers(ParsedRule other) {
    return doubt.isEmpty()
        && other.doubt.isEmpty()
        && (protocol == IpProtocol.ANY || protocol == other.protocol)
        && sourcePorts.containsAll(other.sourcePorts)
        && destinationPorts.containsAll(other.destinationPorts)
        && source.covers(other.source)
        && destination.covers(other.destination);
  }
}
