package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** The way out to the internet for the subnets that name it. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = NatGateway.Builder.class)
public abstract class NatGateway extends Resource implements Tagged<NatGateway> {
  static final Schema<NatGateway, Builder> SCHEMA =
      Schema.of(NatGateway.class, NatGateway::builder, Builder::id, REGION, TAGS, ZONES);

  public static final Attribute<NatGateway, Sku> SKU =
      SCHEMA.defaulted("sku", plain(Sku.class), NatGateway::storedSku, Builder::sku);
  public static final Attribute<NatGateway, ImmutableList<Ref<PublicIp>>> PUBLIC_IPS =
      SCHEMA
          .list(
              "publicIps",
              link(ResourceType.PUBLIC_IP),
              NatGateway::storedPublicIps,
              Builder::publicIps)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<NatGateway, ImmutableList<Ref<PublicIpPrefix>>> PUBLIC_IP_PREFIXES =
      SCHEMA
          .list(
              "publicIpPrefixes",
              link(ResourceType.PUBLIC_IP_PREFIX),
              NatGateway::storedPublicIpPrefixes,
              Builder::publicIpPrefixes)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<NatGateway, Optional<Ref<VirtualNetwork>>> NETWORK =
      SCHEMA.optional(
          "network", link(ResourceType.NETWORK), NatGateway::storedNetwork, Builder::network);
  public static final Attribute<NatGateway, Integer> IDLE_TIMEOUT_MINUTES =
      SCHEMA.defaulted(
          "idleTimeoutMinutes",
          plain(Integer.class),
          NatGateway::storedIdleTimeoutMinutes,
          Builder::idleTimeoutMinutes);

  NatGateway() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.NAT_GATEWAY, name));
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
  public abstract Ref<NatGateway> id();

  /** Its SKU. Standard by default. */
  public final Sku sku() {
    return SKU.get(this);
  }

  /** The public IPs that traffic leaves from. */
  public final ImmutableList<Ref<PublicIp>> publicIps() {
    return PUBLIC_IPS.get(this);
  }

  /** The public IP prefixes that traffic leaves from. */
  public final ImmutableList<Ref<PublicIpPrefix>> publicIpPrefixes() {
    return PUBLIC_IP_PREFIXES.get(this);
  }

  /** The network that a StandardV2 gateway serves as a whole. */
  public final Optional<Ref<VirtualNetwork>> network() {
    return NETWORK.get(this);
  }

  /** How long an idle TCP connection is kept. 4 by default. */
  public final int idleTimeoutMinutes() {
    return IDLE_TIMEOUT_MINUTES.get(this);
  }

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  @Override
  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedZones();

  @Value.Default
  Sku storedSku() {
    return Sku.STANDARD;
  }

  abstract ImmutableList<Ref<PublicIp>> storedPublicIps();

  abstract ImmutableList<Ref<PublicIpPrefix>> storedPublicIpPrefixes();

  abstract Optional<Ref<VirtualNetwork>> storedNetwork();

  @Value.Default
  int storedIdleTimeoutMinutes() {
    return 4;
  }

  /** Builds a {@link NatGateway}. */
  public static final class Builder extends ImmutableNatGateway.Builder
      implements Resource.Builder,
          Resource.LocatedBuilder<Builder>,
          Tagged.Builder<Builder>,
          Resource.ZonalBuilder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(NatGateway other) {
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

    /** Adds to {@link NatGateway#publicIps} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addPublicIp(String name) {
      return addPublicIp(Ref.parse(ResourceType.PUBLIC_IP, name));
    }

    /** Adds to {@link NatGateway#publicIpPrefixes} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addPublicIpPrefix(String name) {
      return addPublicIpPrefix(Ref.parse(ResourceType.PUBLIC_IP_PREFIX, name));
    }

    /** Sets {@link NatGateway#network} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder network(String name) {
      return network(Ref.parse(ResourceType.NETWORK, name));
    }
  }
}
