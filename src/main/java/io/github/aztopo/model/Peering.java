package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.link;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * One side of a peering between two networks. Traffic flows only if the other side exists too.
 *
 * <pre>{@code
 * Peering.named("hub/to-spoke").remoteNetwork("spoke").allowForwardedTraffic(true)
 * }</pre>
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Peering.Builder.class)
public abstract class Peering extends Resource {
  static final Schema<Peering, Builder> SCHEMA =
      Schema.of(Peering.class, Peering::builder, Builder::id);

  public static final Attribute<Peering, Ref<VirtualNetwork>> REMOTE_NETWORK =
      SCHEMA.required(
          "remoteNetwork",
          link(ResourceType.NETWORK),
          Peering::storedRemoteNetwork,
          Builder::remoteNetwork);
  public static final Attribute<Peering, Boolean> ALLOW_NETWORK_ACCESS =
      SCHEMA.defaulted(
          "allowNetworkAccess",
          plain(Boolean.class),
          Peering::storedAllowNetworkAccess,
          Builder::allowNetworkAccess);
  public static final Attribute<Peering, Boolean> ALLOW_FORWARDED_TRAFFIC =
      SCHEMA.defaulted(
          "allowForwardedTraffic",
          plain(Boolean.class),
          Peering::storedAllowForwardedTraffic,
          Builder::allowForwardedTraffic);
  public static final Attribute<Peering, Boolean> ALLOW_GATEWAY_TRANSIT =
      SCHEMA.defaulted(
          "allowGatewayTransit",
          plain(Boolean.class),
          Peering::storedAllowGatewayTransit,
          Builder::allowGatewayTransit);
  public static final Attribute<Peering, Boolean> USE_REMOTE_GATEWAYS =
      SCHEMA.defaulted(
          "useRemoteGateways",
          plain(Boolean.class),
          Peering::storedUseRemoteGateways,
          Builder::useRemoteGateways);
  public static final Attribute<Peering, ImmutableSortedSet<String>> LOCAL_SUBNETS =
      SCHEMA.list(
          "localSubnets", plain(String.class), Peering::storedLocalSubnets, Builder::localSubnets);
  public static final Attribute<Peering, ImmutableSortedSet<String>> REMOTE_SUBNETS =
      SCHEMA.list(
          "remoteSubnets",
          plain(String.class),
          Peering::storedRemoteSubnets,
          Builder::remoteSubnets);
  public static final Attribute<Peering, Boolean> IPV6_ONLY =
      SCHEMA.defaulted(
          "ipv6Only", plain(Boolean.class), Peering::storedIpv6Only, Builder::ipv6Only);
  public static final Attribute<Peering, Optional<State>> STATE =
      SCHEMA.optional("state", plain(State.class), Peering::storedState, Builder::state);
  public static final Attribute<Peering, ImmutableSortedSet<Cidr>> REMOTE_PREFIXES =
      SCHEMA.list(
          "remotePrefixes",
          plain(Cidr.class),
          Peering::storedRemotePrefixes,
          Builder::remotePrefixes);

  /** How far a peering is set up. It is initiated until its other side exists. */
  public enum State implements AzureEnum {
    INITIATED("Initiated"),
    CONNECTED("Connected"),
    DISCONNECTED("Disconnected");

    private final String spelling;

    State(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  Peering() {}

  /** Starts one, given {@code NETWORK/NAME}, {@code GROUP/NETWORK/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.PEERING, name));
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
  public abstract Ref<Peering> id();

  /** The network at the other side. */
  public final Ref<VirtualNetwork> remoteNetwork() {
    return REMOTE_NETWORK.get(this);
  }

  /** Whether the two networks may reach each other. True by default. */
  public final boolean allowNetworkAccess() {
    return ALLOW_NETWORK_ACCESS.get(this);
  }

  /** Whether it admits traffic that began outside the remote network. False by default. */
  public final boolean allowForwardedTraffic() {
    return ALLOW_FORWARDED_TRAFFIC.get(this);
  }

  /** Whether the remote network may use this one's gateway. False by default. */
  public final boolean allowGatewayTransit() {
    return ALLOW_GATEWAY_TRANSIT.get(this);
  }

  /** Whether this network uses the remote one's gateway. False by default. */
  public final boolean useRemoteGateways() {
    return USE_REMOTE_GATEWAYS.get(this);
  }

  /** The names of the subnets that are peered on this side. None means the whole network. */
  public final ImmutableSortedSet<String> localSubnets() {
    return LOCAL_SUBNETS.get(this);
  }

  /** The names of the subnets that are peered on the other side. None means the whole network. */
  public final ImmutableSortedSet<String> remoteSubnets() {
    return REMOTE_SUBNETS.get(this);
  }

  /** Whether only IPv6 is peered. False by default. */
  public final boolean ipv6Only() {
    return IPV6_ONLY.get(this);
  }

  /** Its state, if the input shows it. It is no part of equality. */
  public final Optional<State> state() {
    return STATE.get(this);
  }

  /** The remote address space, if the input shows it. It is no part of equality. */
  public final ImmutableSortedSet<Cidr> remotePrefixes() {
    return REMOTE_PREFIXES.get(this);
  }

  /** The virtual network that it belongs to. */
  public final Ref<VirtualNetwork> network() {
    return id().parent(ResourceType.NETWORK);
  }

  abstract Ref<VirtualNetwork> storedRemoteNetwork();

  @Value.Default
  boolean storedAllowNetworkAccess() {
    return true;
  }

  @Value.Default
  boolean storedAllowForwardedTraffic() {
    return false;
  }

  @Value.Default
  boolean storedAllowGatewayTransit() {
    return false;
  }

  @Value.Default
  boolean storedUseRemoteGateways() {
    return false;
  }

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedLocalSubnets();

  @Value.NaturalOrder
  abstract ImmutableSortedSet<String> storedRemoteSubnets();

  @Value.Default
  boolean storedIpv6Only() {
    return false;
  }

  @Value.Auxiliary
  abstract Optional<State> storedState();

  @Value.NaturalOrder
  @Value.Auxiliary
  abstract ImmutableSortedSet<Cidr> storedRemotePrefixes();

  /** Builds a {@link Peering}. */
  public static final class Builder extends ImmutablePeering.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Peering other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Sets {@link Peering#remoteNetwork} by name, path or full ID. */
    @CanIgnoreReturnValue
    public Builder remoteNetwork(String name) {
      return remoteNetwork(Ref.parse(ResourceType.NETWORK, name));
    }
  }
}
