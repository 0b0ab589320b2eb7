package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.inline;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A load balancer and its frontends. Its pools, probes and rules are resources of their own, named
 * {@code LB/NAME}. By default it is Standard and regional.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = LoadBalancer.Builder.class)
public abstract class LoadBalancer extends Resource implements Tagged<LoadBalancer> {
  static final Schema<LoadBalancer, Builder> SCHEMA =
      Schema.of(LoadBalancer.class, LoadBalancer::builder, Builder::id, REGION, TAGS);

  public static final Attribute<LoadBalancer, Sku> SKU =
      SCHEMA.defaulted("sku", plain(Sku.class), LoadBalancer::storedSku, Builder::sku);
  public static final Attribute<LoadBalancer, Tier> TIER =
      SCHEMA.defaulted("tier", plain(Tier.class), LoadBalancer::storedTier, Builder::tier);
  public static final Attribute<LoadBalancer, ImmutableList<Frontend>> FRONTENDS =
      SCHEMA.list(
          "frontends",
          inline(ResourceType.FRONTEND),
          LoadBalancer::storedFrontends,
          Builder::frontends);

  LoadBalancer() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.LOAD_BALANCER, name));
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
  public abstract Ref<LoadBalancer> id();

  /** Its SKU. Standard by default. */
  public final Sku sku() {
    return SKU.get(this);
  }

  /** Its tier. Regional by default. */
  public final Tier tier() {
    return TIER.get(this);
  }

  /** Its frontends, in the order given: Terraform compares them by position. */
  public final ImmutableList<Frontend> frontends() {
    return FRONTENDS.get(this);
  }

  @Value.Check
  LoadBalancer adoptChildren() {
    return SCHEMA.adoptChildren(this);
  }

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  @Value.Default
  Sku storedSku() {
    return Sku.STANDARD;
  }

  @Value.Default
  Tier storedTier() {
    return Tier.REGIONAL;
  }

  abstract ImmutableList<Frontend> storedFrontends();

  /** Builds a {@link LoadBalancer}. */
  public static final class Builder extends ImmutableLoadBalancer.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(LoadBalancer other) {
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

    /** Builds and adds a frontend. */
    @CanIgnoreReturnValue
    public Builder addFrontend(Frontend.Builder frontend) {
      return addFrontend(frontend.build());
    }
  }
}
