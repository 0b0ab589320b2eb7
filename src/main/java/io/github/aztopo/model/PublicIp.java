package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/** A public IP address. By default it is Standard, regional, static and IPv4. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = PublicIp.Builder.class)
public abstract class PublicIp extends Resource implements Tagged<PublicIp> {
  static final Schema<PublicIp, Builder> SCHEMA =
      Schema.of(PublicIp.class, PublicIp::builder, Builder::id, REGION, TAGS, ZONES);

  public static final Attribute<PublicIp, Sku> SKU =
      SCHEMA.defaulted("sku", plain(Sku.class), PublicIp::storedSku, Builder::sku);
  public static final Attribute<PublicIp, Tier> TIER =
      SCHEMA.defaulted("tier", plain(Tier.class), PublicIp::storedTier, Builder::tier);
  public static final Attribute<PublicIp, Allocation> ALLOCATION =
      SCHEMA.defaulted(
          "allocation", plain(Allocation.class), PublicIp::storedAllocation, Builder::allocation);
  public static final Attribute<PublicIp, IpVersion> VERSION =
      SCHEMA.defaulted(
          "version", plain(IpVersion.class), PublicIp::storedVersion, Builder::version);
  public static final Attribute<PublicIp, Optional<IpAddress>> ADDRESS =
      SCHEMA.optional("address", plain(IpAddress.class), PublicIp::storedAddress, Builder::address);
  public static final Attribute<PublicIp, Optional<String>> DNS_LABEL =
      SCHEMA.optional("dnsLabel", plain(String.class), PublicIp::storedDnsLabel, Builder::dnsLabel);
  public static final Attribute<PublicIp, Optional<String>> DNS_LABEL_SCOPE =
      SCHEMA.optional(
          "dnsLabelScope",
          plain(String.class),
          PublicIp::storedDnsLabelScope,
          Builder::dnsLabelScope);
  public static final Attribute<PublicIp, Optional<String>> PUBLIC_IP_PREFIX_ID =
      SCHEMA.optional(
          "publicIpPrefixId",
          plain(String.class),
          PublicIp::storedPublicIpPrefixId,
          Builder::publicIpPrefixId);
  public static final Attribute<PublicIp, Integer> IDLE_TIMEOUT_MINUTES =
      SCHEMA.defaulted(
          "idleTimeoutMinutes",
          plain(Integer.class),
          PublicIp::storedIdleTimeoutMinutes,
          Builder::idleTimeoutMinutes);

  PublicIp() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.PUBLIC_IP, name));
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
  public abstract Ref<PublicIp> id();

  /** Its SKU. Standard by default. */
  public final Sku sku() {
    return SKU.get(this);
  }

  /** Its tier. Regional by default. */
  public final Tier tier() {
    return TIER.get(this);
  }

  /** Whether the address is kept while it is not in use. Static by default. */
  public final Allocation allocation() {
    return ALLOCATION.get(this);
  }

  /** Its address family. IPv4 by default. */
  public final IpVersion version() {
    return VERSION.get(this);
  }

  /** The address, once Azure has assigned one. */
  public final Optional<IpAddress> address() {
    return ADDRESS.get(this);
  }

  /** The first label of its DNS name. */
  public final Optional<String> dnsLabel() {
    return DNS_LABEL.get(this);
  }

  /** The scope in which the label may be reused, such as {@code TenantReuse}. */
  public final Optional<String> dnsLabelScope() {
    return DNS_LABEL_SCOPE.get(this);
  }

  /** The full ID of the public IP prefix that it is taken from. */
  public final Optional<String> publicIpPrefixId() {
    return PUBLIC_IP_PREFIX_ID.get(this);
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

  @Value.Default
  Tier storedTier() {
    return Tier.REGIONAL;
  }

  @Value.Default
  Allocation storedAllocation() {
    return Allocation.STATIC;
  }

  @Value.Default
  IpVersion storedVersion() {
    return IpVersion.IPV4;
  }

  abstract Optional<IpAddress> storedAddress();

  abstract Optional<String> storedDnsLabel();

  abstract Optional<String> storedDnsLabelScope();

  abstract Optional<String> storedPublicIpPrefixId();

  @Value.Default
  int storedIdleTimeoutMinutes() {
    return 4;
  }

  /** Builds a {@link PublicIp}. */
  public static final class Builder extends ImmutablePublicIp.Builder
      implements Resource.Builder,
          Resource.LocatedBuilder<Builder>,
          Tagged.Builder<Builder>,
          Resource.ZonalBuilder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(PublicIp other) {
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
  }
}
