package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.inline;
import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/**
 * An application gateway: a proxy that takes requests on listeners and makes its own to the members
 * of pools. In its parts a bare name means another of its parts. Certificates and keys are not
 * kept.
 *
 * <pre>{@code
 * ApplicationGateway.named("gw").subnet("gateway")
 *     .addFrontend(AppGatewayFrontend.named("public").publicIp("gw-ip"))
 *     .addListener(AppGatewayListener.named("http").frontend("public").port(80))
 *     .addRule(AppGatewayRule.named("web").priority(100).listener("http").pool("web").setting("http"))
 *     .addPool(AppGatewayPool.named("web"))
 *     .addSetting(AppGatewaySetting.named("http").port(8080))
 * }</pre>
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = ApplicationGateway.Builder.class)
public abstract class ApplicationGateway extends Resource implements Tagged<ApplicationGateway> {
  static final Schema<ApplicationGateway, Builder> SCHEMA =
      Schema.of(
          ApplicationGateway.class, ApplicationGateway::builder, Builder::id, REGION, TAGS, ZONES);

  public static final Attribute<ApplicationGateway, SkuName> SKU =
      SCHEMA.defaulted("sku", plain(SkuName.class), ApplicationGateway::storedSku, Builder::sku);
  public static final Attribute<ApplicationGateway, Optional<Ref<Subnet>>> SUBNET =
      SCHEMA
          .optional(
              "subnet",
              link(ResourceType.SUBNET),
              ApplicationGateway::storedSubnet,
              Builder::subnet)
          .unknownIfEmpty(Resource::external);
  public static final Attribute<ApplicationGateway, OptionalInt> CAPACITY =
      SCHEMA.optionalInt("capacity", ApplicationGateway::storedCapacity, Builder::capacity);
  public static final Attribute<ApplicationGateway, OptionalInt> MIN_CAPACITY =
      SCHEMA.optionalInt(
          "minCapacity", ApplicationGateway::storedMinCapacity, Builder::minCapacity);
  public static final Attribute<ApplicationGateway, OptionalInt> MAX_CAPACITY =
      SCHEMA.optionalInt(
          "maxCapacity", ApplicationGateway::storedMaxCapacity, Builder::maxCapacity);
  public static final Attribute<ApplicationGateway, Optional<String>> FIREWALL_POLICY_ID =
      SCHEMA.optional(
          "firewallPolicyId",
          plain(String.class),
          ApplicationGateway::storedFirewallPolicyId,
          Builder::firewallPolicyId);
  public static final Attribute<ApplicationGateway, Boolean> STOPPED =
      SCHEMA.defaulted(
          "stopped", plain(Boolean.class), ApplicationGateway::storedStopped, Builder::stopped);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewayFrontend>> FRONTENDS =
      SCHEMA.list(
          "frontends",
          inline(ResourceType.APP_GATEWAY_FRONTEND),
          ApplicationGateway::storedFrontends,
          Builder::frontends);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewayListener>> LISTENERS =
      SCHEMA.list(
          "listeners",
          inline(ResourceType.APP_GATEWAY_LISTENER),
          ApplicationGateway::storedListeners,
          Builder::listeners);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewayRule>> RULES =
      SCHEMA.list(
          "rules",
          inline(ResourceType.APP_GATEWAY_RULE),
          ApplicationGateway::storedRules,
          Builder::rules);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewayPathMap>> PATH_MAPS =
      SCHEMA.list(
          "pathMaps",
          inline(ResourceType.APP_GATEWAY_PATH_MAP),
          ApplicationGateway::storedPathMaps,
          Builder::pathMaps);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewayRedirect>> REDIRECTS =
      SCHEMA.list(
          "redirects",
          inline(ResourceType.APP_GATEWAY_REDIRECT),
          ApplicationGateway::storedRedirects,
          Builder::redirects);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewayPool>> POOLS =
      SCHEMA.list(
          "pools",
          inline(ResourceType.APP_GATEWAY_POOL),
          ApplicationGateway::storedPools,
          Builder::pools);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewaySetting>> SETTINGS =
      SCHEMA.list(
          "settings",
          inline(ResourceType.APP_GATEWAY_SETTING),
          ApplicationGateway::storedSettings,
          Builder::settings);
  public static final Attribute<ApplicationGateway, ImmutableList<AppGatewayProbe>> PROBES =
      SCHEMA.list(
          "probes",
          inline(ResourceType.APP_GATEWAY_PROBE),
          ApplicationGateway::storedProbes,
          Builder::probes);

  /** The SKU of an application gateway. */
  public enum SkuName implements AzureEnum {
    BASIC("Basic"),
    STANDARD_V2("Standard_v2"),
    WAF_V2("WAF_v2"),
    STANDARD_SMALL("Standard_Small"),
    STANDARD_MEDIUM("Standard_Medium"),
    STANDARD_LARGE("Standard_Large"),
    WAF_MEDIUM("WAF_Medium"),
    WAF_LARGE("WAF_Large");

    private final String spelling;

    SkuName(String spelling) {
      this.spelling = spelling;
    }

    /** Whether it is of the second generation, which Basic is too. */
    public boolean isV2() {
      return this == BASIC || this == STANDARD_V2 || this == WAF_V2;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  ApplicationGateway() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APPLICATION_GATEWAY, name));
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
  public abstract Ref<ApplicationGateway> id();

  /** Its SKU. Standard_v2 by default. */
  public final SkuName sku() {
    return SKU.get(this);
  }

  /** The subnet that its instances are in. */
  public final Optional<Ref<Subnet>> subnet() {
    return SUBNET.get(this);
  }

  /** How many instances it has, unless it scales by itself. */
  public final OptionalInt capacity() {
    return CAPACITY.get(this);
  }

  /** The fewest instances, if it scales by itself. */
  public final OptionalInt minCapacity() {
    return MIN_CAPACITY.get(this);
  }

  /** The most instances, if it scales by itself. */
  public final OptionalInt maxCapacity() {
    return MAX_CAPACITY.get(this);
  }

  /** The full ID of its web application firewall policy. */
  public final Optional<String> firewallPolicyId() {
    return FIREWALL_POLICY_ID.get(this);
  }

  /** Whether the input shows it stopped. False by default, and no part of equality. */
  public final boolean stopped() {
    return STOPPED.get(this);
  }

  /** Its frontends, in the order given. */
  public final ImmutableList<AppGatewayFrontend> frontends() {
    return FRONTENDS.get(this);
  }

  /** Its listeners, in the order given. */
  public final ImmutableList<AppGatewayListener> listeners() {
    return LISTENERS.get(this);
  }

  /** Its rules, in the order given, which is their precedence on a v1 SKU. */
  public final ImmutableList<AppGatewayRule> rules() {
    return RULES.get(this);
  }

  /** Its path maps, in the order given. */
  public final ImmutableList<AppGatewayPathMap> pathMaps() {
    return PATH_MAPS.get(this);
  }

  /** Its redirects, in the order given. */
  public final ImmutableList<AppGatewayRedirect> redirects() {
    return REDIRECTS.get(this);
  }

  /** Its pools, in the order given. */
  public final ImmutableList<AppGatewayPool> pools() {
    return POOLS.get(this);
  }

  /** Its backend settings, in the order given. */
  public final ImmutableList<AppGatewaySetting> settings() {
    return SETTINGS.get(this);
  }

  /** Its probes, in the order given. */
  public final ImmutableList<AppGatewayProbe> probes() {
    return PROBES.get(this);
  }

  @Value.Check
  ApplicationGateway adoptChildren() {
    return SCHEMA.adoptChildren(this);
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
  SkuName storedSku() {
    return SkuName.STANDARD_V2;
  }

  abstract Optional<Ref<Subnet>> storedSubnet();

  abstract OptionalInt storedCapacity();

  abstract OptionalInt storedMinCapacity();

  abstract OptionalInt storedMaxCapacity();

  abstract Optional<String> storedFirewallPolicyId();

  @Value.Auxiliary
  @Value.Default
  boolean storedStopped() {
    return false;
  }

  abstract ImmutableList<AppGatewayFrontend> storedFrontends();

  abstract ImmutableList<AppGatewayListener> storedListeners();

  abstract ImmutableList<AppGatewayRule> storedRules();

  abstract ImmutableList<AppGatewayPathMap> storedPathMaps();

  abstract ImmutableList<AppGatewayRedirect> storedRedirects();

  abstract ImmutableList<AppGatewayPool> storedPools();

  abstract ImmutableList<AppGatewaySetting> storedSettings();

  abstract ImmutableList<AppGatewayProbe> storedProbes();

  /** Builds an {@link ApplicationGateway}. */
  public static final class Builder extends ImmutableApplicationGateway.Builder
      implements Resource.Builder,
          Resource.LocatedBuilder<Builder>,
          Tagged.Builder<Builder>,
          Resource.ZonalBuilder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(ApplicationGateway other) {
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

    /** Sets {@link ApplicationGateway#subnet} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder subnet(String name) {
      return subnet(Ref.parse(ResourceType.SUBNET, name));
    }

    /** Builds and adds to {@link ApplicationGateway#frontends}. */
    @CanIgnoreReturnValue
    public Builder addFrontend(AppGatewayFrontend.Builder builder) {
      return addFrontend(builder.build());
    }

    /** Builds and adds to {@link ApplicationGateway#listeners}. */
    @CanIgnoreReturnValue
    public Builder addListener(AppGatewayListener.Builder builder) {
      return addListener(builder.build());
    }

    /** Builds and adds to {@link ApplicationGateway#rules}. */
    @CanIgnoreReturnValue
    public Builder addRule(AppGatewayRule.Builder builder) {
      return addRule(builder.build());
    }

    /** Builds and adds to {@link ApplicationGateway#pathMaps}. */
    @CanIgnoreReturnValue
    public Builder addPathMap(AppGatewayPathMap.Builder builder) {
      return addPathMap(builder.build());
    }

    /** Builds and adds to {@link ApplicationGateway#redirects}. */
    @CanIgnoreReturnValue
    public Builder addRedirect(AppGatewayRedirect.Builder builder) {
      return addRedirect(builder.build());
    }

    /** Builds and adds to {@link ApplicationGateway#pools}. */
    @CanIgnoreReturnValue
    public Builder addPool(AppGatewayPool.Builder builder) {
      return addPool(builder.build());
    }

    /** Builds and adds to {@link ApplicationGateway#settings}. */
    @CanIgnoreReturnValue
    public Builder addSetting(AppGatewaySetting.Builder builder) {
      return addSetting(builder.build());
    }

    /** Builds and adds to {@link ApplicationGateway#probes}. */
    @CanIgnoreReturnValue
    public Builder addProbe(AppGatewayProbe.Builder builder) {
      return addProbe(builder.build());
    }
  }
}
