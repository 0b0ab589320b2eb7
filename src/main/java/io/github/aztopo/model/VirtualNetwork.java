package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A virtual network. Its {@link Subnet}s are resources of their own. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = VirtualNetwork.Builder.class)
public abstract class VirtualNetwork extends Resource implements Tagged<VirtualNetwork> {
  static final Schema<VirtualNetwork, Builder> SCHEMA =
      Schema.of(VirtualNetwork.class, VirtualNetwork::builder, Builder::id, REGION, TAGS);

  public static final Attribute<VirtualNetwork, ImmutableSortedSet<Cidr>> PREFIXES =
      SCHEMA.list("prefixes", plain(Cidr.class), VirtualNetwork::storedPrefixes, Builder::prefixes);
  public static final Attribute<VirtualNetwork, ImmutableList<IpAddress>> DNS_SERVERS =
      SCHEMA.list(
          "dnsServers",
          plain(IpAddress.class),
          VirtualNetwork::storedDnsServers,
          Builder::dnsServers);

  VirtualNetwork() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.NETWORK, name));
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
  public abstract Ref<VirtualNetwork> id();

  /** Its address space. */
  public final ImmutableSortedSet<Cidr> prefixes() {
    return PREFIXES.get(this);
  }

  /** Its own DNS servers, in the order tried. */
  public final ImmutableList<IpAddress> dnsServers() {
    return DNS_SERVERS.get(this);
  }

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  @Value.NaturalOrder
  abstract ImmutableSortedSet<Cidr> storedPrefixes();

  abstract ImmutableList<IpAddress> storedDnsServers();

  /** Builds a {@link VirtualNetwork}. */
  public static final class Builder extends ImmutableVirtualNetwork.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(VirtualNetwork other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    @Override
    public Builder tags(Map<String, String> all) {
      tags = Tags.of(all);
      return tags(tags);
    }

    @Override
    public Builder putTag(String name, String value) {
      return tags(tags.with(name, value));
    }

    /** Parses and adds to {@link VirtualNetwork#prefixes}. */
    @CanIgnoreReturnValue
    public Builder addPrefix(String text) {
      return addPrefix(Cidr.parse(text));
    }

    /** Parses and adds to {@link VirtualNetwork#dnsServers}. */
    @CanIgnoreReturnValue
    public Builder addDnsServer(String text) {
      return addDnsServer(IpAddress.parse(text));
    }
  }
}
