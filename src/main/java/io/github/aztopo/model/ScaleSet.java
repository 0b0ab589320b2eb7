package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.nested;
import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.immutables.value.Value;

/** A virtual machine scale set. It joins pools as a whole: its instances are not modelled. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = ScaleSet.Builder.class)
public abstract class ScaleSet extends Resource implements Tagged<ScaleSet> {
  static final Schema<ScaleSet, Builder> SCHEMA =
      Schema.of(ScaleSet.class, ScaleSet::builder, Builder::id, REGION, TAGS, ZONES);

  public static final Attribute<ScaleSet, OptionalInt> INSTANCES =
      SCHEMA
          .optionalInt("instances", ScaleSet::storedInstances, Builder::instances)
          .unknownIfEmpty(set -> true);
  public static final Attribute<ScaleSet, ImmutableList<ScaleSetIpConfiguration>>
      IP_CONFIGURATIONS =
          SCHEMA.list(
              "ipConfigurations",
              nested(ScaleSetIpConfiguration.SCHEMA),
              ScaleSet::storedIpConfigurations,
              Builder::ipConfigurations);
  public static final Attribute<ScaleSet, Boolean> FLEXIBLE =
      SCHEMA.defaulted(
          "flexible", plain(Boolean.class), ScaleSet::storedFlexible, Builder::flexible);

  ScaleSet() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.SCALE_SET, name));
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
  public abstract Ref<ScaleSet> id();

  /** How many instances it has, less any that the topology holds as VMs. */
  public final OptionalInt instances() {
    return INSTANCES.get(this);
  }

  /** The IP configurations that each instance gets. */
  public final ImmutableList<ScaleSetIpConfiguration> ipConfigurations() {
    return IP_CONFIGURATIONS.get(this);
  }

  /**
   * Whether its orchestration is Flexible, which gives no default outbound access. False by
   * default.
   */
  public final boolean flexible() {
    return FLEXIBLE.get(this);
  }

  /** False only if it is known to have no {@link #instances}. */
  public final boolean mayHaveInstances() {
    return instances().orElse(1) > 0;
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

  abstract OptionalInt storedInstances();

  abstract ImmutableList<ScaleSetIpConfiguration> storedIpConfigurations();

  @Value.Default
  boolean storedFlexible() {
    return false;
  }

  /** Builds a {@link ScaleSet}. */
  public static final class Builder extends ImmutableScaleSet.Builder
      implements Resource.Builder,
          Resource.LocatedBuilder<Builder>,
          Tagged.Builder<Builder>,
          Resource.ZonalBuilder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(ScaleSet other) {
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
