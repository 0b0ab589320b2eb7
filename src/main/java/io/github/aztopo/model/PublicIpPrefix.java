package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A block of public addresses. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = PublicIpPrefix.Builder.class)
public abstract class PublicIpPrefix extends Resource implements Tagged<PublicIpPrefix> {
  static final Schema<PublicIpPrefix, Builder> SCHEMA =
      Schema.of(PublicIpPrefix.class, PublicIpPrefix::builder, Builder::id, REGION, TAGS, ZONES);

  public static final Attribute<PublicIpPrefix, Sku> SKU =
      SCHEMA.defaulted("sku", plain(Sku.class), PublicIpPrefix::storedSku, Builder::sku);
  public static final Attribute<PublicIpPrefix, Tier> TIER =
      SCHEMA.defaulted("tier", plain(Tier.class), PublicIpPrefix::storedTier, Builder::tier);
  public static final Attribute<PublicIpPrefix, IpVersion> VERSION =
      SCHEMA.defaulted(
          "version", plain(IpVersion.class), PublicIpPrefix::storedVersion, Builder::version);
  public static final Attribute<PublicIpPrefix, Integer> LENGTH =
      SCHEMA.defaulted(
          "length", plain(Integer.class), PublicIpPrefix::storedLength, Builder::length);
  public static final Attribute<PublicIpPrefix, Optional<Cidr>> PREFIX =
      SCHEMA.optional("prefix", plain(Cidr.class), PublicIpPrefix::storedPrefix, Builder::prefix);

  PublicIpPrefix() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.PUBLIC_IP_PREFIX, name));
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
  public abstract Ref<PublicIpPrefix> id();

  /** Its SKU. Standard by default. */
  public final Sku sku() {
    return SKU.get(this);
  }

  /** Its tier. Regional by default. */
  public final Tier tier() {
    return TIER.get(this);
  }

  /** Its address family. IPv4 by default. */
  public final IpVersion version() {
    return VERSION.get(this);
  }

  /** Its prefix length. By default that of 16 addresses: 28, or 124 for IPv6. */
  public final int length() {
    return LENGTH.get(this);
  }

  /** The block, once Azure has assigned one. */
  public final Optional<Cidr> prefix() {
    return PREFIX.get(this);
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

  @Value.Default
  Tier storedTier() {
    return Tier.REGIONAL;
  }

  @Value.Default
  IpVersion storedVersion() {
    return IpVersion.IPV4;
  }

  @Value.Default
  int storedLength() {
    return storedVersion() == IpVersion.IPV4 ? 28 : 124;
  }

  abstract Optional<Cidr> storedPrefix();

  /** Builds a {@link PublicIpPrefix}. */
  public static final class Builder extends ImmutablePublicIpPrefix.Builder
      implements Resource.Builder,
          Resource.LocatedBuilder<Builder>,
          Tagged.Builder<Builder>,
          Resource.ZonalBuilder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(PublicIpPrefix other) {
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

    /** Parses and sets {@link PublicIpPrefix#prefix}. */
    @CanIgnoreReturnValue
    public Builder prefix(String text) {
      return prefix(Cidr.parse(text));
    }
  }
}
