package io.github.aztopo.model;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.annotation.JsonValue;
import io.github.aztopo.text.Hole;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.unknown.UnknownReads;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A typed name for a resource: its own identity, or a reference to it from another.
 *
 * <pre>{@code
 * Ref.parse(ResourceType.POOL, "web");                // NAME
 * Ref.parse(ResourceType.POOL, "app-lb/web");         // PARENT/NAME
 * Ref.parse(ResourceType.POOL, "rg-net/app-lb/web");  // GROUP/PARENT/NAME
 * Ref.parse(ResourceType.POOL, "/subscriptions/.../backendAddressPools/web");
 * }</pre>
 *
 * <p>A {@link Topology} completes short names when it is built. References compare without letter
 * case and print as written. {@code equals} is strict about the subscription: one that lacks it
 * differs from one that has it. The order is by type, resource group, parent, name, subscription.
 *
 * @param <T> the type of resource named
 */
public final class Ref<T extends Resource> implements Comparable<Ref<?>> {
  private static final String UNKNOWN = "(unknown)";
  private static final String UNTOLD_SUBSCRIPTION = Hole.SUBSCRIPTION.marker();
  private static final int MAX_NAME_LENGTH = 1_000;

  private final ResourceType<T> type;
  // The subscription and group are empty if not known. A child repeats those of its parent.
  private final String subscription;
  private final String group;
  private final @Nullable Ref<?> parent;
  private final String name;
  private final String foldedGroup;
  private final String foldedName;
  private final boolean unknown;
  private final boolean generated;
  private final int hash;
  // Made on first use; a race only makes an equal one twice. It is its own once it is marked.
  private @Nullable Ref<T> marked;

  Ref(
      ResourceType<T> type,
      String subscription,
      String group,
      @Nullable Ref<?> parent,
      String name) {
    if (name.isBlank()
        || name.indexOf('/') >= 0
        || group.indexOf('/') >= 0
        || subscription.indexOf('/') >= 0) {
      throw new InputException(
          "\""
              + name
              + "\" cannot name a "
              + type
              + ": a name is not blank, and no name, resource group or subscription holds a slash.");
    }
    if (name.length() > MAX_NAME_LENGTH && Holes.knownLength(name) > MAX_NAME_LENGTH) {
      throw new InputException(
          "The name of a "
              + type
              + " is longer than "
              + MAX_NAME_LENGTH
              + " characters. Shorten it.");
    }
    this.type = type;
    this.parent = parent;
    this.name = name;
    this.foldedName = Names.fold(name);
    this.unknown = name.equals(UNKNOWN);
    this.generated =
        Holes.in(name)
            || (parent == null ? Holes.in(group) || Holes.in(subscription) : parent.generated);
    this.subscription = parent == null ? Names.fold(subscription) : parent.subscription;
    this.group = parent == null ? group : parent.group;
    this.foldedGroup = parent == null ? Names.fold(group) : parent.foldedGroup;
    int scope =
        parent == null ? foldedGroup.hashCode() + this.subscription.hashCode() : parent.hash;
    // A large odd multiplier: with 31, numbered groups and numbered names cancel each other out.
    this.hash = (scope * 0x9E3779B1 + foldedName.hashCode()) * 31 + type.ordinal;
  }

  /**
   * Parses a name, a path or a full Azure ID.
   *
   * @throws InputException if the text is malformed, or is the ID of another type of resource
   */
  public static <T extends Resource> Ref<T> parse(ResourceType<T> type, String text) {
    return RefSyntax.parse(type, text);
  }

  /** Parses a full Azure ID of any type. Empty if it is malformed or its type is not modelled. */
  public static Optional<Ref<?>> tryParseId(String azureId) {
    return Optional.ofNullable(RefSyntax.parseId(azureId));
  }

  /** The top-level resource of this name in a resource group. */
  public static <T extends Resource> Ref<T> of(
      ResourceType<T> type, String resourceGroup, String name) {
    checkArgument(type.parent == null, "A %s has a parent: use parent.child(type, name).", type);
    return new Ref<>(type, "", resourceGroup, null, name);
  }

  /** A reference whose target is not decided until apply. All those of one type are equal. */
  public static <T extends Resource> Ref<T> unknown(ResourceType<T> type) {
    return new Ref<>(type, "", "", null, UNKNOWN);
  }

  /** The child of this resource with that type and name. */
  public <C extends Resource> Ref<C> child(ResourceType<C> childType, String childName) {
    checkArgument(childType.parent == type, "A %s is no child of a %s.", childType, type);
    return isUnknown() ? unknown(childType) : new Ref<>(childType, "", "", this, childName);
  }

  /** The type of resource named. */
  public ResourceType<T> type() {
    return type;
  }

  /** The resource's own name, as written. */
  public String name() {
    return read(name);
  }

  /** The resource group, as written. */
  public Optional<String> resourceGroup() {
    return group.isEmpty() ? Optional.empty() : Optional.of(read(group));
  }

  /** The subscription, in lower case. */
  public Optional<String> subscription() {
    return subscription.isEmpty() ? Optional.empty() : Optional.of(read(subscription));
  }

  /** The resource that this one belongs to. Empty for a top-level resource or a bare name. */
  public Optional<Ref<?>> parent() {
    return Optional.ofNullable(parent);
  }

  /** The parent, typed: {@code pool.parent(LOAD_BALANCER)}. Unknown if this names none. */
  public <P extends Resource> Ref<P> parent(ResourceType<P> parentType) {
    checkArgument(type.parent == parentType, "A %s is no child of a %s.", type, parentType);
    return parent == null ? unknown(parentType) : parent.as(parentType);
  }

  /** This reference, if it has that type. */
  @SuppressWarnings("unchecked") // The type token is compared first.
  public <U extends Resource> Ref<U> as(ResourceType<U> expected) {
    checkArgument(type == expected, "%s is a %s, not a %s.", this, type, expected);
    return (Ref<U>) this;
  }

  /** Whether the target is not decided until apply. */
  public boolean isUnknown() {
    return unknown;
  }

  /**
   * Whether part of its name, resource group or subscription is not told by the input, such as a
   * random suffix. {@link #toString} shows that part by its label: <code>
   * rg-{random_pet.suffix.id}/web</code>. The other accessors give an opaque stand-in for it.
   */
  public boolean isGenerated() {
    return generated;
  }

  /**
   * Whether another reference, though not equal to this one, could turn out to mean the same
   * resource once the {@linkplain #isGenerated generated} parts of both are known.
   */
  public boolean couldBe(Ref<?> other) {
    return (generated || other.generated) && type == other.type && !equals(other) && fits(other);
  }

  private boolean fits(Ref<?> other) {
    if (!Holes.couldBeSameName(foldedName, other.foldedName)) {
      return false;
    }
    return (parent != null && other.parent != null)
        ? parent.fits(other.parent)
        : fitsOrIsOpen(foldedGroup, other.foldedGroup)
            && fitsOrIsOpen(subscription, other.subscription);
  }

  private static boolean fitsOrIsOpen(String one, String other) {
    return one.isEmpty() || other.isEmpty() || Holes.couldBeSameName(one, other);
  }

  private String read(String part) {
    return generated ? UnknownReads.text(part) : part;
  }

  /** The same resource in that subscription. */
  public Ref<T> withSubscription(String newSubscription) {
    return inScope(newSubscription, group);
  }

  /** The same names with the subscription left open. */
  public Ref<T> withoutSubscription() {
    return inScope("", group);
  }

  /**
   * The full Azure ID. Empty if the subscription or any other part is not known, and where it also
   * depends on an attribute: a Traffic Manager endpoint's {@linkplain Endpoint#endpointType type},
   * or the protocol of an application gateway's listener, rule or setting.
   */
  public Optional<String> azureId() {
    return subscription.isEmpty()
            || generated
            || type == ResourceType.ENDPOINT
            || type.otherIdSegment != null
        ? Optional.empty()
        : Optional.of(text());
  }

  /** Text that {@link #parse} turns back into an equal reference: the full ID or else the path. */
  @JsonValue
  public String text() {
    return subscription.isEmpty() ? read(path()) : RefSyntax.printId(this);
  }

  /** The path without the resource group, such as {@code app-lb/web}. */
  public String shortPath() {
    return read(names());
  }

  /** The path, such as {@code rg-net/app-lb/web}. */
  @Override
  public String toString() {
    return generated ? Holes.display(path()) : path();
  }

  private String path() {
    return group.isEmpty() ? names() : group + "/" + names();
  }

  /** The same as {@link #shortPath}, but never counted as a read of what is not known. */
  String names() {
    return parent == null ? name : parent.names() + "/" + name;
  }

  /** Whether it states none, or only that of a deployment that was given none. */
  boolean lacksSubscription() {
    return subscription.isEmpty() || (generated && subscription.equals(UNTOLD_SUBSCRIPTION));
  }

  boolean hasSubscription() {
    return !subscription.isEmpty();
  }

  boolean hasGroup() {
    return !group.isEmpty();
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Linked references share instances.
  public int compareTo(Ref<?> other) {
    if (this == other) {
      return 0;
    }
    int order = type.compareTo(other.type);
    if (order == 0 && parent != null && other.parent != null) {
      order = parent.compareTo(other.parent);
    } else if (order == 0) {
      order = foldedGroup.compareTo(other.foldedGroup);
      order = order != 0 ? order : Boolean.compare(parent != null, other.parent != null);
    }
    if (order == 0) {
      order = foldedName.compareTo(other.foldedName);
    }
    return order != 0 ? order : subscription.compareTo(other.subscription);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Ref<?> that && hash == that.hash && compareTo(that) == 0);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  /** The topmost resource that this names. */
  public Ref<?> root() {
    return parent == null ? this : parent.root();
  }

  /** Whether this is that very reference's child, down to its spelling. */
  @SuppressWarnings("ReferenceEquality")
  boolean hangsFrom(Ref<?> candidate) {
    return parent == candidate;
  }

  Ref<T> under(Ref<?> newParent) {
    return hangsFrom(newParent) ? this : newParent.child(type, name);
  }

  Ref<T> inScope(String newSubscription, String newGroup) {
    if (newGroup.isEmpty() || (subscription.equals(newSubscription) && group.equals(newGroup))) {
      return this;
    }
    return parent == null
        ? new Ref<>(type, newSubscription, newGroup, null, name)
        : under(parent.inScope(newSubscription, newGroup));
  }

  /**
   * An equal reference which remembers that it came from a topology, and not from a person or an
   * input. If a topology lacks its target, that is then neither a typo nor a resource outside the
   * input. A resource's own full ID is never marked: another topology may use it from outside.
   */
  Ref<T> asFromTopology() {
    Ref<T> copy = marked;
    if (copy == null) {
      Ref<?> above = parent != null && subscription.isEmpty() ? parent.asFromTopology() : parent;
      copy = new Ref<>(type, subscription, group, above, name);
      copy.marked = copy;
      marked = copy;
    }
    return copy;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isFromTopology() {
    return marked == this
        || (subscription.isEmpty() && type.isInline() && parent != null && parent.isFromTopology());
  }

  String foldedName() {
    return foldedName;
  }
}
