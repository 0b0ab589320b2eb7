package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * The routes of the subnets that name it. Its {@link Route}s are resources of their own. Azure's
 * system routes are implied.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = RouteTable.Builder.class)
public abstract class RouteTable extends Resource implements Tagged<RouteTable> {
  static final Schema<RouteTable, Builder> SCHEMA =
      Schema.of(RouteTable.class, RouteTable::builder, Builder::id, REGION, TAGS);

  public static final Attribute<RouteTable, Boolean> BGP_PROPAGATION =
      SCHEMA.defaulted(
          "bgpPropagation",
          plain(Boolean.class),
          RouteTable::storedBgpPropagation,
          Builder::bgpPropagation);

  RouteTable() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.ROUTE_TABLE, name));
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
  public abstract Ref<RouteTable> id();

  /** Whether its subnets learn routes from virtual network gateways. True by default. */
  public final boolean bgpPropagation() {
    return BGP_PROPAGATION.get(this);
  }

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  @Value.Default
  boolean storedBgpPropagation() {
    return true;
  }

  /** Builds a {@link RouteTable}. */
  public static final class Builder extends ImmutableRouteTable.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(RouteTable other) {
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
