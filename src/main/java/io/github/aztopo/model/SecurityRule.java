package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.immutables.value.Value;

/**
 * A rule of a {@link SecurityGroup}. Each side matches any address and any port unless it names
 * some. Addresses and ports are text as written, so that a check can report what Azure would
 * refuse.
 *
 * <pre>{@code
 * SecurityRule.named("web-nsg/https").allow(100).protocol(TCP).source("Internet").addDestinationPort("443")
 * }</pre>
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = SecurityRule.Builder.class)
public abstract class SecurityRule extends Resource {
  private static final ImmutableSortedSet<String> ANY = ImmutableSortedSet.of("*");

  static final Schema<SecurityRule, Builder> SCHEMA =
      Schema.of(SecurityRule.class, SecurityRule::builder, Builder::id);

  public static final Attribute<SecurityRule, Integer> PRIORITY =
      SCHEMA.required(
          "priority", plain(Integer.class), SecurityRule::storedPriority, Builder::priority);
  public static final Attribute<SecurityRule, Access> ACCESS =
      SCHEMA.required("access", plain(Access.class), SecurityRule::storedAccess, Builder::access);
  public static final Attribute<SecurityRule, Direction> DIRECTION =
      SCHEMA.defaulted(
          "direction", plain(Direction.class), SecurityRule::storedDirection, Builder::direction);
  public static final Attribute<SecurityRule, IpProtocol> PROTOCOL =
      SCHEMA.defaulted(
          "protocol", plain(IpProtocol.class), SecurityRule::storedProtocol, Builder::protocol);
  public static final Attribute<SecurityRule, Optional<String>> SOURCE =
      SCHEMA.optional("source", plain(String.class), SecurityRule::storedSource, Builder::source);
  public static final Attribute<SecurityRule, ImmutableSortedSet<String>> SOURCES =
      SCHEMA.list("sources", plain(String.class), SecurityRule::storedSources, Builder::sources);
  public static final Attribute<SecurityRule, ImmutableList<Ref<ApplicationSecurityGroup>>>
      SOURCE_GROUPS =
          SCHEMA.list(
              "sourceGroups",
              link(ResourceType.APPLICATION_SECURITY_GROUP),
              SecurityRule::storedSourceGroups,
              Builder::sourceGroups);
  public static final Attribute<SecurityRule, ImmutableSortedSet<String>> SOURCE_PORTS =
      SCHEMA.list(
          "sourcePorts",
          plain(String.class),
          SecurityRule::storedSourcePorts,
          Builder::sourcePorts);
  public static final Attribute<SecurityRule, Optional<String>> DESTINATION =
      SCHEMA.optional(
          "destination",
          plain(String.class),
          SecurityRule::storedDestination,
          Builder::destination);
  public static final Attribute<SecurityRule, ImmutableSortedSet<String>> DESTINATIONS =
      SCHEMA.list(
          "destinations",
          plain(String.class),
          SecurityRule::storedDestinations,
          Builder::destinations);
  public static final Attribute<SecurityRule, ImmutableList<Ref<ApplicationSecurityGroup>>>
      DESTINATION_GROUPS =
          SCHEMA.list(
              "destinationGroups",
              link(ResourceType.APPLICATION_SECURITY_GROUP),
              SecurityRule::storedDestinationGroups,
              Builder::destinationGroups);
  public static final Attribute<SecurityRule, ImmutableSortedSet<String>> DESTINATION_PORTS =
      SCHEMA.list(
          "destinationPorts",
          plain(String.class),
          SecurityRule::storedDestinationPorts,
          Builder::destinationPorts);
  public static final Attribute<SecurityRule, Optional<String>> DESCRIPTION =
      SCHEMA.optional(
          "description",
          plain(String.class),
          SecurityRule::storedDescription,
          Builder::description);

  /** What a rule does with the traffic that it matches. */
  public enum Access implements AzureEnum {
    ALLOW("Allow"),
    DENY("Deny");

    private final String spelling;

    Access(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  /** Which way traffic passes, seen from a NIC or subnet. */
  public enum Direction implements AzureEnum {
    INBOUND("Inbound"),
    OUTBOUND("Outbound");

    private final String spelling;

    Direction(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  /** The protocols that a rule can match. */
  public enum IpProtocol implements AzureEnum {
    TCP("Tcp"),
    UDP("Udp"),
    ICMP("Icmp"),
    ICMPV6("Icmpv6"),
    ESP("Esp"),
    AH("Ah"),
    ANY("*");

    private final String spelling;

    IpProtocol(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  SecurityRule() {}

  /**
   * Starts one, given {@code SECURITY-GROUP/NAME}, {@code GROUP/SECURITY-GROUP/NAME} or a full ID.
   */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.SECURITY_RULE, name));
  }

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  public final Builder toBuilder() {
    return builder().from(this);
  }

  @Override
  public abstract Ref<SecurityRule> id();

  /** Its place among the rules of its direction, lowest first. */
  public final int priority() {
    return PRIORITY.get(this);
  }

  /** Whether it allows or denies. */
  public final Access access() {
    return ACCESS.get(this);
  }

  /** The traffic that it judges. Inbound by default. */
  public final Direction direction() {
    return DIRECTION.get(this);
  }

  /** The protocol that it matches. Any by default. */
  public final IpProtocol protocol() {
    return PROTOCOL.get(this);
  }

  /** One source: an address, a prefix or a service tag. A lone {@code *} reads as none. */
  public final Optional<String> source() {
    return SOURCE.get(this);
  }

  /** Several sources. Azure takes no service tag here. */
  public final ImmutableSortedSet<String> sources() {
    return SOURCES.get(this);
  }

  /** The application security groups whose members are sources. */
  public final ImmutableList<Ref<ApplicationSecurityGroup>> sourceGroups() {
    return SOURCE_GROUPS.get(this);
  }

  /** Source ports and ranges, such as {@code 1024-65535}. None means any. */
  public final ImmutableSortedSet<String> sourcePorts() {
    return SOURCE_PORTS.get(this);
  }

  /** One destination: an address, a prefix or a service tag. A lone {@code *} reads as none. */
  public final Optional<String> destination() {
    return DESTINATION.get(this);
  }

  /** Several destinations. Azure takes no service tag here. */
  public final ImmutableSortedSet<String> destinations() {
    return DESTINATIONS.get(this);
  }

  /** The application security groups whose members are destinations. */
  public final ImmutableList<Ref<ApplicationSecurityGroup>> destinationGroups() {
    return DESTINATION_GROUPS.get(this);
  }

  /** Destination ports and ranges, such as {@code 443} or {@code 8000-8080}. None means any. */
  public final ImmutableSortedSet<String> destinationPorts() {
    return DESTINATION_PORTS.get(this);
  }

  /** What it is for. */
  public final Optional<String> description() {
    return DESCRIPTION.get(this);
  }

  /** The security group that it belongs to. */
  public final Ref<SecurityGroup> securityGroup() {
    return id().parent(ResourceType.SECURITY_GROUP);
  }

  /** {@link #source} and {@link #sources} together, or {@code *} if that side names nothing. */
  public final ImmutableSortedSet<String> allSources() {
    return addresses(source(), sources(), sourceGroups());
  }

  /** The same for {@link #destination} and {@link #destinations}. */
  public final ImmutableSortedSet<String> allDestinations() {
    return addresses(destination(), destinations(), destinationGroups());
  }

  private static ImmutableSortedSet<String> addresses(
      Optional<String> one, ImmutableSortedSet<String> several, List<?> groups) {
    if (one.isPresent()) {
      return ImmutableSortedSet.<String>naturalOrder().add(one.get()).addAll(several).build();
    }
    return several.isEmpty() && groups.isEmpty() ? ANY : several;
  }

  /** A lone {@code *} is stored as naming nothing, so that a rule is equal in every format. */
  @Value.Check
  SecurityRule dropWildcards() {
    if (isLoneWildcard(storedSource(), SOURCES, SOURCE_GROUPS)) {
      return SOURCE.with(this, Optional.empty());
    } else if (isLoneWildcard(storedDestination(), DESTINATIONS, DESTINATION_GROUPS)) {
      return DESTINATION.with(this, Optional.empty());
    } else if (storedSourcePorts().equals(ANY)) {
      return SOURCE_PORTS.with(this, ImmutableSortedSet.of());
    } else if (storedDestinationPorts().equals(ANY)) {
      return DESTINATION_PORTS.with(this, ImmutableSortedSet.of());
    }
    return this;
  }

  /** Beside another form of address it stays, as Azure refuses that and a check must see it. */
  private boolean isLoneWildcard(
      Optional<String> one, Attribute<SecurityRule, ?> several, Attribute<SecurityRule, ?> groups) {
    return one.filter(ANY::contains).isPresent()
        && Stream.of(several, groups).allMatch(it -> knows(it) && it.elements(this).isEmpty());
  }

  abstract int storedPriority();

  abstract Access storedAccess();

  @Value.Default
  Direction storedDirection() {
    return Direction.INBOUND;
  }

  @Value.Default
  IpProtocol storedProtocol() {
    return IpProtocol.ANY;
  }

  abstract Optional<String> storedSource();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedSources();

  abstract ImmutableList<Ref<ApplicationSecurityGroup>> storedSourceGroups();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedSourcePorts();

  abstract Optional<String> storedDestination();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedDestinations();

  abstract ImmutableList<Ref<ApplicationSecurityGroup>> storedDestinationGroups();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedDestinationPorts();

  abstract Optional<String> storedDescription();

  /** Builds a {@link SecurityRule}. */
  public static final class Builder extends ImmutableSecurityRule.Builder
      implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(SecurityRule other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Adds to {@link SecurityRule#sourceGroups} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addSourceGroup(String name) {
      return addSourceGroup(Ref.parse(ResourceType.APPLICATION_SECURITY_GROUP, name));
    }

    /** Adds to {@link SecurityRule#destinationGroups} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addDestinationGroup(String name) {
      return addDestinationGroup(Ref.parse(ResourceType.APPLICATION_SECURITY_GROUP, name));
    }

    /** Makes it allow, at that priority. */
    @CanIgnoreReturnValue
    public Builder allow(int priority) {
      return access(Access.ALLOW).priority(priority);
    }

    /** Makes it deny, at that priority. */
    @CanIgnoreReturnValue
    public Builder deny(int priority) {
      return access(Access.DENY).priority(priority);
    }
  }
}
