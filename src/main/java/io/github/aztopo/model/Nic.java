package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.inline;
import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A network interface.
 *
 * <pre>{@code
 * Nic.named("web-1-nic").inSubnet("web")
 * Nic.named("db-1-nic").addIpConfiguration(IpConfiguration.named("data").subnet("db").staticAddress("10.0.2.4"))
 * }</pre>
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Nic.Builder.class)
public abstract class Nic extends Resource implements Tagged<Nic> {
  static final Schema<Nic, Builder> SCHEMA =
      Schema.of(Nic.class, Nic::builder, Builder::id, REGION, TAGS);

  public static final Attribute<Nic, ImmutableList<IpConfiguration>> IP_CONFIGURATIONS =
      SCHEMA.list(
          "ipConfigurations",
          inline(ResourceType.IP_CONFIGURATION),
          Nic::storedIpConfigurations,
          Builder::ipConfigurations);
  public static final Attribute<Nic, Boolean> ACCELERATED_NETWORKING =
      SCHEMA.defaulted(
          "acceleratedNetworking",
          plain(Boolean.class),
          Nic::storedAcceleratedNetworking,
          Builder::acceleratedNetworking);
  public static final Attribute<Nic, Boolean> IP_FORWARDING =
      SCHEMA.defaulted(
          "ipForwarding", plain(Boolean.class), Nic::storedIpForwarding, Builder::ipForwarding);
  public static final Attribute<Nic, Optional<Ref<SecurityGroup>>> SECURITY_GROUP =
      SCHEMA
          .optional(
              "securityGroup",
              link(ResourceType.SECURITY_GROUP),
              Nic::storedSecurityGroup,
              Builder::securityGroup)
          .unknownIfEmpty(Resource::external);

  Nic() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.NIC, name));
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
  public abstract Ref<Nic> id();

  /** Its IP configurations, in the order given. */
  public final ImmutableList<IpConfiguration> ipConfigurations() {
    return IP_CONFIGURATIONS.get(this);
  }

  /** Whether accelerated networking is on. False by default. */
  public final boolean acceleratedNetworking() {
    return ACCELERATED_NETWORKING.get(this);
  }

  /** Whether it may forward traffic that is not its own. False by default. */
  public final boolean ipForwarding() {
    return IP_FORWARDING.get(this);
  }

  /** The security group that filters its traffic. */
  public final Optional<Ref<SecurityGroup>> securityGroup() {
    return SECURITY_GROUP.get(this);
  }

  /** Its primary IP configuration. Empty if none is marked, or several are. */
  public final Optional<IpConfiguration> primaryIpConfiguration() {
    IpConfiguration found = null;
    for (IpConfiguration configuration : ipConfigurations()) {
      if (configuration.primary()) {
        if (found != null) {
          return Optional.empty();
        }
        found = configuration;
      }
    }
    return Optional.ofNullable(found);
  }

  @Value.Check
  Nic adoptChildren() {
    ImmutableList<IpConfiguration> all = storedIpConfigurations();
    if (all.size() == 1 && !all.get(0).storedPrimary()) {
      return toBuilder()
          .ipConfigurations(List.of(all.get(0).toBuilder().primary(true).build()))
          .build();
    }
    return SCHEMA.adoptChildren(this);
  }

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  abstract ImmutableList<IpConfiguration> storedIpConfigurations();

  @Value.Default
  boolean storedAcceleratedNetworking() {
    return false;
  }

  @Value.Default
  boolean storedIpForwarding() {
    return false;
  }

  abstract Optional<Ref<SecurityGroup>> storedSecurityGroup();

  /** Builds a {@link Nic}. */
  public static final class Builder extends ImmutableNic.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Nic other) {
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

    /** Adds the usual IP configuration: {@code ipconfig1}, primary and dynamic, in that subnet. */
    @CanIgnoreReturnValue
    public Builder inSubnet(String subnet) {
      return addIpConfiguration(IpConfiguration.named("ipconfig1").subnet(subnet).primary(true));
    }

    /** Builds and adds an IP configuration. */
    @CanIgnoreReturnValue
    public Builder addIpConfiguration(IpConfiguration.Builder configuration) {
      return addIpConfiguration(configuration.build());
    }

    /** Sets {@link Nic#securityGroup} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder securityGroup(String name) {
      return securityGroup(Ref.parse(ResourceType.SECURITY_GROUP, name));
    }
  }
}
