package io.github.aztopo.model;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * A network security group, which filters the traffic of the subnets and NICs that name it. Its
 * {@link SecurityRule}s are resources of their own. Azure's default rules are implied.
 */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = SecurityGroup.Builder.class)
public abstract class SecurityGroup extends Resource implements Tagged<SecurityGroup> {
  static final Schema<SecurityGroup, Builder> SCHEMA =
      Schema.of(SecurityGroup.class, SecurityGroup::builder, Builder::id, REGION, TAGS);

  SecurityGroup() {}

  /** Starts one, given {@code NAME}, {@code GROUP/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.SECURITY_GROUP, name));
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
  public abstract Ref<SecurityGroup> id();

  @Override
  abstract Optional<Region> storedRegion();

  @Override
  @Value.Default
  Tags storedTags() {
    return Tags.NONE;
  }

  /** Builds a {@link SecurityGroup}. */
  public static final class Builder extends ImmutableSecurityGroup.Builder
      implements Resource.Builder, Resource.LocatedBuilder<Builder>, Tagged.Builder<Builder> {
    private Tags tags = Tags.NONE;

    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(SecurityGroup other) {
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
