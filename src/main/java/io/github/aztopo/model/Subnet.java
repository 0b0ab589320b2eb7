package io.github.aztopo.model;

import static io.github.aztopo.model.Schema.plain;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.google.common.collect.ImmutableSortedSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import org.immutables.value.Value;

/** A subnet of a virtual network. */
@Value.Immutable
@ResourceStyle
@JsonDeserialize(builder = Subnet.Builder.class)
public abstract class Subnet extends Resource {
  static final Schema<Subnet, Builder> SCHEMA =
      Schema.of(Subnet.class, Subnet::builder, Builder::id);

  public static final Attribute<Subnet, ImmutableSortedSet<Cidr>> PREFIXES =
      SCHEMA.list("prefixes", plain(Cidr.class), Subnet::storedPrefixes, Builder::prefixes);
  public static final Attribute<Subnet, Boolean> DEFAULT_OUTBOUND_ACCESS =
      SCHEMA.defaulted(
          "defaultOutboundAccess",
          plain(Boolean.class),
          Subnet::storedDefaultOutboundAccess,
          Builder::defaultOutboundAccess);

  Subnet() {}

  /** Starts one, given {@code NETWORK/NAME}, {@code GROUP/NETWORK/NAME} or a full ID. */
  public static Builder named(String name) {
    return builder().id(Ref.parse(ResourceType.SUBNET, name));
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
  public abstract Ref<Subnet> id();

  /** Its address prefixes. */
  public final ImmutableSortedSet<Cidr> prefixes() {
    return PREFIXES.get(this);
  }

  /** Whether VMs get Azure's implicit route to the internet. True by default. */
  public final boolean defaultOutboundAccess() {
    return DEFAULT_OUTBOUND_ACCESS.get(this);
  }

  /** The network that it belongs to. */
  public final Ref<VirtualNetwork> network() {
    return id().parent(ResourceType.NETWORK);
  }

  @Value.NaturalOrder
  abstract ImmutableSortedSet<Cidr> storedPrefixes();

  @Value.Default.Boolean(true)
  abstract boolean storedDefaultOutboundAccess();

  /** Builds a {@link Subnet}. */
  public static final class Builder extends ImmutableSubnet.Builder implements Resource.Builder {
    Builder() {}

    /** Copies all that another has, but not its name if this builder has one. */
    @CanIgnoreReturnValue
    public Builder from(Subnet other) {
      return SCHEMA.fill(idIsSet() ? this : id(other.id()), other, null);
    }

    /** Parses and adds to {@link Subnet#prefixes}. */
    @CanIgnoreReturnValue
    public Builder addPrefix(String text) {
      return addPrefix(Cidr.parse(text));
    }
  }
}
