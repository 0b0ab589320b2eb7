package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A route of a {@link RouteTable}.
 *
 * <pre>{@code
 * Route.named("spoke-routes/default").prefix("0.0.0.0/0").viaAppliance("10.0.0.4")
 * }</pre>
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Route.Builder.class)
public abstract class Route extends Resource {
  static final Schema<Route, Builder> SCHEMA = Schema.of(Route.class, Route::builder, Builder::id);

  public static final Attribute<Route, String> PREFIX =
      SCHEMA.required("prefix", plain(String.class), Route::storedPrefix, Builder::prefix);
  public static final Attribute<Route, NextHop> NEXT_HOP =
      SCHEMA.required("nextHop", plain(NextHop.class), Route::storedNextHop, Builder::nextHop);
  public static final Attribute<Route, Optional<IpAddress>> NEXT_HOP_ADDRESS =
      SCHEMA.optional(
          "nextHopAddress",
          plain(IpAddress.class),
          Route::storedNextHopAddress,
          Builder::nextHopAddress);

  /** Where a route sends traffic. {@code NONE} drops it. */
  public enum NextHop implements AzureEnum {
    VIRTUAL_APPLIANCE("VirtualAppliance"),
    VIRTUAL_NETWORK_GATEWAY("VirtualNetworkGateway"),
    VNET_LOCAL("VnetLocal"),
    INTERNET("Internet"),
    NONE("None");

    private final String spelling;

    NextHop(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public String toString() {
      return spelling;
    }
  }

  Route() {}

  /** Starts one, given {@code ROUTE-TABLE/NAME}, {@code GROUP/ROUTE-TABLE/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.ROUTE, name));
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
  public abstract Ref<Route> id();

  /** The destinations that it takes, as written: an address prefix or a service tag. */
  public final String prefix() {
    return PREFIX.get(this);
  }

  /** Where it sends them. */
  public final NextHop nextHop() {
    return NEXT_HOP.get(this);
  }

  /** The address of the virtual appliance. */
  public final Optional<IpAddress> nextHopAddress() {
    return NEXT_HOP_ADDRESS.get(this);
  }

  /** The route table that it belongs to. */
  public final Ref<RouteTable> routeTable() {
    return id().parent(ResourceType.ROUTE_TABLE);
  }

  abstract String storedPrefix();

  abstract NextHop storedNextHop();

  abstract Optional<IpAddress> storedNextHopAddress();

  /** Builds a {@link Route}. */
  public static final class Builder extends ImmutableRoute.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Route other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Parses and sets {@link Route#nextHopAddress}. */
    @CanIgnoreReturnValue
    public Builder nextHopAddress(String text) {
      return nextHopAddress(IpAddress.parse(text));
    }

    /** Sends the traffic to the virtual appliance at that address. */
    @CanIgnoreReturnValue
    public Builder viaAppliance(String address) {
      return nextHop(NextHop.VIRTUAL_APPLIANCE).nextHopAddress(address);
    }
  }
}
