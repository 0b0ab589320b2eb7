package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.nested;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/**
 * A Traffic Manager endpoint. It leads to one of a public IP, another Azure resource, a host
 * outside Azure or a nested profile.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Endpoint.Builder.class)
public abstract class Endpoint extends Resource {
  static final Schema<Endpoint, Builder> SCHEMA =
      Schema.of(Endpoint.class, Endpoint::builder, Builder::id);

  public static final Attribute<Endpoint, Optional<Ref<PublicIp>>> PUBLIC_IP =
      SCHEMA.optional(
          "publicIp", link(ResourceType.PUBLIC_IP), Endpoint::storedPublicIp, Builder::publicIp);
  public static final Attribute<Endpoint, Optional<String>> RESOURCE_ID =
      SCHEMA.optional(
          "resourceId", plain(String.class), Endpoint::storedResourceId, Builder::resourceId);
  public static final Attribute<Endpoint, Optional<String>> HOST =
      SCHEMA.optional("host", plain(String.class), Endpoint::storedHost, Builder::host);
  public static final Attribute<Endpoint, Optional<Ref<TrafficManagerProfile>>> CHILD_PROFILE =
      SCHEMA.optional(
          "childProfile",
          link(ResourceType.PROFILE),
          Endpoint::storedChildProfile,
          Builder::childProfile);
  public static final Attribute<Endpoint, EndpointType> ENDPOINT_TYPE =
      SCHEMA.defaulted(
          "endpointType",
          plain(EndpointType.class),
          Endpoint::storedEndpointType,
          Builder::endpointType);
  public static final Attribute<Endpoint, Boolean> ENABLED =
      SCHEMA.defaulted("enabled", plain(Boolean.class), Endpoint::storedEnabled, Builder::enabled);
  public static final Attribute<Endpoint, Boolean> ALWAYS_SERVE =
      SCHEMA.defaulted(
          "alwaysServe", plain(Boolean.class), Endpoint::storedAlwaysServe, Builder::alwaysServe);
  public static final Attribute<Endpoint, OptionalInt> PRIORITY =
      SCHEMA.optionalInt("priority", Endpoint::storedPriority, Builder::priority);
  public static final Attribute<Endpoint, Integer> WEIGHT =
      SCHEMA.defaulted("weight", plain(Integer.class), Endpoint::storedWeight, Builder::weight);
  public static final Attribute<Endpoint, Optional<Region>> LOCATION =
      SCHEMA.optional("location", plain(Region.class), Endpoint::storedLocation, Builder::location);
  public static final Attribute<Endpoint, ImmutableSortedSet<String>> GEO_MAPPINGS =
      SCHEMA.list(
          "geoMappings", plain(String.class), Endpoint::storedGeoMappings, Builder::geoMappings);
  public static final Attribute<Endpoint, ImmutableList<ClientRange>> CLIENT_RANGES =
      SCHEMA.list(
          "clientRanges",
          nested(ClientRange.SCHEMA),
          Endpoint::storedClientRanges,
          Builder::clientRanges);
  public static final Attribute<Endpoint, ImmutableMap<String, String>> HEADERS =
      SCHEMA.map("headers", Endpoint::storedHeaders, Builder::headers);
  public static final Attribute<Endpoint, OptionalInt> MIN_CHILD_ENDPOINTS =
      SCHEMA.optionalInt(
          "minChildEndpoints", Endpoint::storedMinChildEndpoints, Builder::minChildEndpoints);
  public static final Attribute<Endpoint, OptionalInt> MIN_CHILD_ENDPOINTS_IPV4 =
      SCHEMA.optionalInt(
          "minChildEndpointsIpv4",
          Endpoint::storedMinChildEndpointsIpv4,
          Builder::minChildEndpointsIpv4);
  public static final Attribute<Endpoint, OptionalInt> MIN_CHILD_ENDPOINTS_IPV6 =
      SCHEMA.optionalInt(
          "minChildEndpointsIpv6",
          Endpoint::storedMinChildEndpointsIpv6,
          Builder::minChildEndpointsIpv6);
  public static final Attribute<Endpoint, Boolean> STOPPED =
      SCHEMA.defaulted("stopped", plain(Boolean.class), Endpoint::storedStopped, Builder::stopped);

  Endpoint() {}

  /** Starts one, given {@code PROFILE/NAME}, {@code GROUP/PROFILE/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.ENDPOINT, name));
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
  public abstract Ref<Endpoint> id();

  /** The target of an Azure endpoint, if that is a public IP. */
  public final Optional<Ref<PublicIp>> publicIp() {
    return PUBLIC_IP.get(this);
  }

  /** The full ID of an Azure endpoint's target, if that is not modelled, such as a web app. */
  public final Optional<String> resourceId() {
    return RESOURCE_ID.get(this);
  }

  /** The DNS name or IP address of an external endpoint. */
  public final Optional<String> host() {
    return HOST.get(this);
  }

  /** The target of a nested endpoint. */
  public final Optional<Ref<TrafficManagerProfile>> childProfile() {
    return CHILD_PROFILE.get(this);
  }

  /** Azure, external or nested: by default what its target implies. */
  public final EndpointType endpointType() {
    return ENDPOINT_TYPE.get(this);
  }

  /** Whether it may be chosen. True by default. */
  public final boolean enabled() {
    return ENABLED.get(this);
  }

  /** Whether it counts as healthy without being tested. False by default. */
  public final boolean alwaysServe() {
    return ALWAYS_SERVE.get(this);
  }

  /** Its priority, lowest first. If there is none, Azure assigns one. */
  public final OptionalInt priority() {
    return PRIORITY.get(this);
  }

  /** Its share under Weighted routing. 1 by default. */
  public final int weight() {
    return WEIGHT.get(this);
  }

  /** The region that Performance routing takes it to be in. */
  public final Optional<Region> location() {
    return LOCATION.get(this);
  }

  /** The regions that it serves under Geographic routing, such as {@code US} or {@code WORLD}. */
  public final ImmutableSortedSet<String> geoMappings() {
    return GEO_MAPPINGS.get(this);
  }

  /** The clients that it serves under Subnet routing. */
  public final ImmutableList<ClientRange> clientRanges() {
    return CLIENT_RANGES.get(this);
  }

  /** The custom headers that the monitor sends to it. */
  public final ImmutableMap<String, String> headers() {
    return HEADERS.get(this);
  }

  /** How many endpoints of a nested profile must be healthy. */
  public final OptionalInt minChildEndpoints() {
    return MIN_CHILD_ENDPOINTS.get(this);
  }

  /** How many of them must be IPv4. */
  public final OptionalInt minChildEndpointsIpv4() {
    return MIN_CHILD_ENDPOINTS_IPV4.get(this);
  }

  /** How many of them must be IPv6. */
  public final OptionalInt minChildEndpointsIpv6() {
    return MIN_CHILD_ENDPOINTS_IPV6.get(this);
  }

  /** Whether the input shows its target stopped. False by default, and no part of equality. */
  public final boolean stopped() {
    return STOPPED.get(this);
  }

  /** The profile that it belongs to. */
  public final Ref<TrafficManagerProfile> profile() {
    return id().parent(ResourceType.PROFILE);
  }

  abstract Optional<Ref<PublicIp>> storedPublicIp();

  abstract Optional<String> storedResourceId();

  abstract Optional<String> storedHost();

  abstract Optional<Ref<TrafficManagerProfile>> storedChildProfile();

  @Value.Default
  EndpointType storedEndpointType() {
    return storedChildProfile().isPresent()
        ? EndpointType.NESTED
        : storedHost().isPresent() ? EndpointType.EXTERNAL : EndpointType.AZURE;
  }

  @Value.Default
  boolean storedEnabled() {
    return true;
  }

  @Value.Default
  boolean storedAlwaysServe() {
    return false;
  }

  abstract OptionalInt storedPriority();

  @Value.Default
  int storedWeight() {
    return 1;
  }

  abstract Optional<Region> storedLocation();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedGeoMappings();

  abstract ImmutableList<ClientRange> storedClientRanges();

  abstract ImmutableMap<String, String> storedHeaders();

  abstract OptionalInt storedMinChildEndpoints();

  abstract OptionalInt storedMinChildEndpointsIpv4();

  abstract OptionalInt storedMinChildEndpointsIpv6();

  @Value.Auxiliary
  @Value.Default
  boolean storedStopped() {
    return false;
  }

  /** Builds an {@link Endpoint}. */
  public static final class Builder extends ImmutableEndpoint.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Endpoint other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link Endpoint#publicIp} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder publicIp(String name) {
      return publicIp(Ref.parse(ResourceType.PUBLIC_IP, name));
    }

    /** Sets {@link Endpoint#childProfile} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder childProfile(String name) {
      return childProfile(Ref.parse(ResourceType.PROFILE, name));
    }
  }
}
