package io.github.aztopo.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A name for a set of IP configurations, for {@link SecurityRule}s to use in place of addresses.
 * Each joins through an {@link Association}.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = ApplicationSecurityGroup.Builder.class)
public abstract class ApplicationSecurityGroup extends AssociationTarget
    implements Tagged<ApplicationSecurityGroup> {
  static final Schema<ApplicationSecurityGroup, Builder> SCHEMA =
      Schema.of(
          ApplicationSecurityGroup.class,
          ApplicationSecurityGroup::builder,
          Builder::id,
          REGION,
          TAGS);

  ApplicationSecurityGroup() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.APPLICATION_SECURITY_GROUP, name));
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
  public abstract Ref<ApplicationSecurityGroup> id();

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  /** Builds an {@link ApplicationSecurityGroup}. */
  public static final class Builder extends ImmutableApplicationSecurityGroup.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(ApplicationSecurityGroup other) {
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
