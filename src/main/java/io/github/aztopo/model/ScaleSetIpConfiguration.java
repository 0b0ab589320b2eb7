package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/** The template of one IP configuration on each instance of a {@link ScaleSet}. */
@Value.Immutable
@ValueStyle
@JsonDeserialize(builder = ScaleSetIpConfiguration.Builder.class)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
@JsonPropertyOrder(
    value = {"nic", "name", "primary", "version", "subnet", "pools"},
    alphabetic = true)
public abstract class ScaleSetIpConfiguration {
  static final Schema<ScaleSetIpConfiguration, Builder> SCHEMA =
      Schema.of(ScaleSetIpConfiguration.class, ScaleSetIpConfiguration::builder);

  public static final Attribute<ScaleSetIpConfiguration, String> NIC =
      SCHEMA.required("nic", plain(String.class), ScaleSetIpConfiguration::storedNic, Builder::nic);
  public static final Attribute<ScaleSetIpConfiguration, String> NAME =
      SCHEMA.required(
          "name", plain(String.class), ScaleSetIpConfiguration::storedName, Builder::name);
  public static final Attribute<ScaleSetIpConfiguration, Boolean> PRIMARY =
      SCHEMA.defaulted(
          "primary",
          plain(Boolean.class),
          ScaleSetIpConfiguration::storedPrimary,
          Builder::primary);
  public static final Attribute<ScaleSetIpConfiguration, IpVersion> VERSION =
      SCHEMA.defaulted(
          "version",
          plain(IpVersion.class),
          ScaleSetIpConfiguration::storedVersion,
          Builder::version);
  public static final Attribute<ScaleSetIpConfiguration, Optional<Ref<Subnet>>> SUBNET =
      SCHEMA.optional(
          "subnet",
          link(ResourceType.SUBNET),
          ScaleSetIpConfiguration::storedSubnet,
          Builder::subnet);
  public static final Attribute<ScaleSetIpConfiguration, ImmutableList<Ref<BackendPool>>> POOLS =
      SCHEMA.list(
          "pools", link(ResourceType.POOL), ScaleSetIpConfiguration::storedPools, Builder::pools);
  public static final Attribute<ScaleSetIpConfiguration, ImmutableList<Ref<NatPool>>> NAT_POOLS =
      SCHEMA.list(
          "natPools",
          link(ResourceType.NAT_POOL),
          ScaleSetIpConfiguration::storedNatPools,
          Builder::natPools);
  public static final Attribute<ScaleSetIpConfiguration, Boolean> PUBLIC_IP_PER_INSTANCE =
      SCHEMA.defaulted(
          "publicIpPerInstance",
          plain(Boolean.class),
          ScaleSetIpConfiguration::storedPublicIpPerInstance,
          Builder::publicIpPerInstance);
  public static final Attribute<ScaleSetIpConfiguration, Optional<Ref<SecurityGroup>>>
      SECURITY_GROUP =
          SCHEMA.optional(
              "securityGroup",
              link(ResourceType.SECURITY_GROUP),
              ScaleSetIpConfiguration::storedSecurityGroup,
              Builder::securityGroup);
  public static final Attribute<ScaleSetIpConfiguration, ImmutableList<Ref<AppGatewayPool>>>
      APP_GATEWAY_POOLS =
          SCHEMA.list(
              "appGatewayPools",
              link(ResourceType.APP_GATEWAY_POOL),
              ScaleSetIpConfiguration::storedAppGatewayPools,
              Builder::appGatewayPools);
  public static final Attribute<
          ScaleSetIpConfiguration, ImmutableList<Ref<ApplicationSecurityGroup>>>
      APPLICATION_SECURITY_GROUPS =
          SCHEMA.list(
              "applicationSecurityGroups",
              link(ResourceType.APPLICATION_SECURITY_GROUP),
              ScaleSetIpConfiguration::storedApplicationSecurityGroups,
              Builder::applicationSecurityGroups);

  ScaleSetIpConfiguration() {}

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /** The name of the NIC template that holds it. */
  public final String nic() {
    return NIC.get(this);
  }

  /** Its name. */
  public final String name() {
    return NAME.get(this);
  }

  /** Whether it is its NIC's primary one. True by default. */
  public final boolean primary() {
    return PRIMARY.get(this);
  }

  /** Its address family. IPv4 by default. */
  public final IpVersion version() {
    return VERSION.get(this);
  }

  /** Its subnet. */
  public final Optional<Ref<Subnet>> subnet() {
    return SUBNET.get(this);
  }

  /** The pools that it joins. */
  public final ImmutableList<Ref<BackendPool>> pools() {
    return POOLS.get(this);
  }

  /** The NAT pools that give its instances a port each. */
  public final ImmutableList<Ref<NatPool>> natPools() {
    return NAT_POOLS.get(this);
  }

  /** Whether each instance gets a public IP of its own. False by default. */
  public final boolean publicIpPerInstance() {
    return PUBLIC_IP_PER_INSTANCE.get(this);
  }

  /** The security group of its NIC. */
  public final Optional<Ref<SecurityGroup>> securityGroup() {
    return SECURITY_GROUP.get(this);
  }

  /** The application gateway pools that it joins. */
  public final ImmutableList<Ref<AppGatewayPool>> appGatewayPools() {
    return APP_GATEWAY_POOLS.get(this);
  }

  /** The application security groups that it joins. */
  public final ImmutableList<Ref<ApplicationSecurityGroup>> applicationSecurityGroups() {
    return APPLICATION_SECURITY_GROUPS.get(this);
  }

  abstract String storedNic();

  abstract String storedName();

  @Value.Default
  boolean storedPrimary() {
    return true;
  }

  @Value.Default
  IpVersion storedVersion() {
    return IpVersion.IPV4;
  }

  abstract Optional<Ref<Subnet>> storedSubnet();

  abstract ImmutableList<Ref<BackendPool>> storedPools();

  abstract ImmutableList<Ref<NatPool>> storedNatPools();

  @Value.Default
  boolean storedPublicIpPerInstance() {
    return false;
  }

  abstract Optional<Ref<SecurityGroup>> storedSecurityGroup();

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  abstract ImmutableList<Ref<AppGatewayPool>> storedAppGatewayPools();

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  abstract ImmutableList<Ref<ApplicationSecurityGroup>> storedApplicationSecurityGroups();

  /** Builds a {@link ScaleSetIpConfiguration}. */
  public static final class Builder extends ImmutableScaleSetIpConfiguration.Builder
      implements ValueBuilder {
    Builder() {}

    /** Sets {@link ScaleSetIpConfiguration#subnet} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder subnet(String name) {
      return subnet(Ref.parse(ResourceType.SUBNET, name));
    }

    /** Adds to {@link ScaleSetIpConfiguration#pools} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addPool(String name) {
      return addPool(Ref.parse(ResourceType.POOL, name));
    }

    /** Adds to {@link ScaleSetIpConfiguration#natPools} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addNatPool(String name) {
      return addNatPool(Ref.parse(ResourceType.NAT_POOL, name));
    }

    /** Sets {@link ScaleSetIpConfiguration#securityGroup} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder securityGroup(String name) {
      return securityGroup(Ref.parse(ResourceType.SECURITY_GROUP, name));
    }

    /** Adds to {@link ScaleSetIpConfiguration#appGatewayPools} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder addAppGatewayPool(String name) {
      return addAppGatewayPool(Ref.parse(ResourceType.APP_GATEWAY_POOL, name));
    }

    /**
     * Adds to {@link ScaleSetIpConfiguration#applicationSecurityGroups} by name, path or full ID.
     */
    @CanIgnoreReturnValue
    public Builder addApplicationSecurityGroup(String name) {
      return addApplicationSecurityGroup(Ref.parse(ResourceType.APPLICATION_SECURITY_GROUP, name));
    }
  }
}
