package io.github.aztopo.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.google.common.base.MoreObjects;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Attribute.Form;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.unknown.UnknownReads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.immutables.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * An Azure resource, as an immutable value. Start one with its type's {@code named} method and add
 * it to a {@link Topology}, which completes its ID and resolves the names it refers to.
 *
 * <p>Two resources are equal when Azure would see no difference: {@link #origin} and {@link #key}
 * take no part.
 */
@JsonAutoDetect(isGetterVisibility = JsonAutoDetect.Visibility.NONE)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
@JsonPropertyOrder(value = "id", alphabetic = true)
public abstract class Resource {
  /**
   * {@link #region}. Every resource of a {@linkplain ResourceType#isLocated located} type has one.
   */
  @SuppressWarnings("unchecked") // The setter is given only what the getter gives.
  public static final Attribute<Resource, Optional<Region>> REGION =
      new Attribute<Resource, Optional<Region>>(
              "region",
              Form.OPTIONAL,
              Schema.plain(Region.class),
              Resource::storedRegion,
              (builder, region) -> ((LocatedBuilder<?>) builder).region((Optional<Region>) region),
              Schema::toOptional)
          .unknownIfEmpty(resource -> resource.id().type().isLocated());

  /** {@link #tags}. */
  @SuppressWarnings("unchecked")
  public static final Attribute<Resource, ImmutableSortedMap<String, String>> TAGS =
      new Attribute<>(
          "tags",
          Form.MAP,
          Schema.plain(Map.class),
          resource -> resource.storedTags().map(),
          (builder, tags) -> ((Tagged.Builder<?>) builder).tags((Map<String, String>) tags),
          Schema::toMap);

  /** {@link #zones}. */
  @SuppressWarnings("unchecked")
  public static final Attribute<Resource, ImmutableSortedSet<String>> ZONES =
      new Attribute<>(
          "zones",
          Form.LIST,
          Schema.plain(String.class),
          Resource::storedZones,
          (builder, zones) -> ((ZonalBuilder<?>) builder).zones((Iterable<String>) zones),
          zones -> zones);

  Resource() {}

  /** A builder that holds all of it. An attribute that is listed as unknown stays so. */
  public abstract Builder toBuilder();

  /** Its identity. */
  public abstract Ref<? extends Resource> id();

  /** Where it was declared. */
  @Value.Auxiliary
  public abstract Optional<Origin> origin();

  /** Its {@code for_each} key, such as {@code app_node1}. A {@code count} index is not a key. */
  @Value.Auxiliary
  public abstract Optional<String> key();

  /**
   * Whether it is managed elsewhere and only described here, as by a Terraform data source. It may
   * then have children and users that the topology does not hold.
   */
  @Value.Default
  public boolean external() {
    return false;
  }

  /**
   * The attributes, by name, that are listed as not told by the input. Others may be unknown too,
   * such as a link that holds an {@linkplain Ref#isUnknown unknown reference}: ask {@link #knows}.
   */
  @Value.NaturalOrder
  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  public abstract ImmutableSortedSet<String> unknownAttributes();

  /**
   * Whether an attribute {@linkplain Attribute#isKnown is known}. If not, its accessor returns a
   * stand-in that is no fact.
   *
   * @throws IllegalArgumentException if its type has no such attribute
   */
  public final boolean knows(Attribute<?, ?> attribute) {
    checkArgument(
        attributeNamed(attribute.name()) == attribute,
        "That \"%s\" is the attribute of another type than a %s.",
        attribute,
        id().type());
    return knows(attribute.name());
  }

  /**
   * The same for the attribute of this name, such as {@code "tags"}. A VM's {@code "zones"} is its
   * {@code "zone"}.
   *
   * @throws IllegalArgumentException if its type has no such attribute
   */
  @SuppressWarnings("unchecked") // The attribute is one of its own type's.
  public final boolean knows(String attribute) {
    Attribute<?, ?> found = attributeNamed(attribute);
    if (found == null) {
      throw new IllegalArgumentException(noSuchAttribute(attribute));
    }
    return ((Attribute<Resource, ?>) found).isKnown(this);
  }

  /** Its own name, as written. */
  public final String name() {
    return id().name();
  }

  /** Its region. A child resource and a Traffic Manager profile have none. */
  public final Optional<Region> region() {
    return REGION.get(this);
  }

  /** Its tags. A child resource has none. */
  public final ImmutableSortedMap<String, String> tags() {
    return TAGS.get(this);
  }

  /** The value of a tag. As in Azure, the tag's name is compared without letter case. */
  public final Optional<String> tag(String name) {
    // An input may tell some tags and not the rest. One that is there is a fact all the same.
    Optional<String> value = tagIn(storedTags().map(), name).map(UnknownReads::text);
    if (value.isEmpty()
        && !(TAGS.isKnown(this) && storedTags().map().keySet().stream().noneMatch(Holes::in))) {
      return tagIn(tags(), name);
    }
    return value;
  }

  private static Optional<String> tagIn(Map<String, String> tags, String name) {
    for (Map.Entry<String, String> tag : tags.entrySet()) {
      if (tag.getKey().equalsIgnoreCase(name)) {
        return Optional.of(tag.getValue());
      }
    }
    return Optional.empty();
  }

  /** The availability zones that it is pinned to. */
  public ImmutableSortedSet<String> zones() {
    return ZONES.get(this);
  }

  /** What it refers to, leaving out its parent and the references of its inline children. */
  public final ImmutableList<Ref<?>> references() {
    ImmutableList.Builder<Ref<?>> found = ImmutableList.builder();
    id().type().schema().collectLinks(this, found);
    return found.build();
  }

  /** Its ID and the attributes that have a value, for people to read. */
  @Override
  @SuppressWarnings("unchecked") // The attributes are its own type's.
  public final String toString() {
    MoreObjects.ToStringHelper text =
        MoreObjects.toStringHelper(id().type().javaType()).add("id", id());
    if (external()) {
      text.add("external", true);
    }
    for (Attribute<?, ?> attribute : id().type().attributes()) {
      List<?> values = ((Attribute<Resource, ?>) attribute).storedElements(this);
      if (!values.isEmpty()) {
        text.add(attribute.name(), attribute.form() == Form.LIST ? values : values.get(0));
      }
    }
    if (!unknownAttributes().isEmpty()) {
      text.add("unknownAttributes", unknownAttributes());
    }
    return Holes.display(text.toString());
  }

  Optional<Region> storedRegion() {
    return Optional.empty();
  }

  Tags storedTags() {
    return Tags.NONE;
  }

  ImmutableSortedSet<String> storedZones() {
    return ImmutableSortedSet.of();
  }

  boolean listsAsUnknown(String attribute) {
    return !unknownAttributes().isEmpty() && unknownAttributes().contains(attribute);
  }

  /** Its {@linkplain ResourceType#isInline inline} children of every type. */
  final ImmutableList<Resource> inlineChildren() {
    return id().type().schema().inlineChildren(this);
  }

  final Resource rewrite(Rewrite rewrite) {
    return id().type().schema().rewrite(this, rewrite);
  }

  /** A mistyped name would let the attribute that was meant pass for a fact. */
  @Value.Check
  void checkUnknownAttributes() {
    for (String name : unknownAttributes()) {
      if (attributeNamed(name) == null && !name.equals("key")) {
        throw new InputException(noSuchAttribute(name));
      }
    }
  }

  private @Nullable Attribute<?, ?> attributeNamed(String name) {
    return switch (name) {
      case "region" -> REGION;
      case "tags" -> TAGS;
      case "zones" -> ZONES;
      default -> id().type().attribute(name).orElse(null);
    };
  }

  private String noSuchAttribute(String name) {
    return "A "
        + id().type()
        + " has no attribute \""
        + name
        + "\"."
        + Names.suggest(name, Lists.transform(id().type().attributes(), Attribute::name));
  }

  /** The builder of any resource. {@link Topology.Builder#add} takes one as it is. */
  public interface Builder extends ValueBuilder {
    /** Sets {@link Resource#origin}. */
    @CanIgnoreReturnValue
    Builder origin(Optional<? extends Origin> origin);

    /** Sets {@link Resource#key}. */
    @CanIgnoreReturnValue
    Builder key(Optional<String> key);

    /** Sets {@link Resource#external}. */
    @CanIgnoreReturnValue
    Builder external(boolean external);

    /** Sets {@link Resource#unknownAttributes}. */
    @CanIgnoreReturnValue
    Builder unknownAttributes(Iterable<String> names);

    /** Adds to {@link Resource#unknownAttributes}. */
    @CanIgnoreReturnValue
    Builder addUnknownAttribute(String name);

    @Override
    Resource build();
  }

  /**
   * The builder of a resource that has a region.
   *
   * @param <B> its class
   */
  public interface LocatedBuilder<B> {
    /** Sets {@link Resource#region}. */
    @CanIgnoreReturnValue
    B region(Optional<? extends Region> region);

    /** Sets the region by its short name or display name. */
    @CanIgnoreReturnValue
    default B region(String region) {
      return region(Optional.of(Region.of(region)));
    }
  }

  interface ZonalBuilder<B> {
    @CanIgnoreReturnValue
    B zones(Iterable<String> zones);
  }
}
