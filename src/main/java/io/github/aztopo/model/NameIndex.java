package io.github.aztopo.model;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Multimaps;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.LookalikeIndex;
import io.github.aztopo.text.Names;
import io.github.aztopo.unknown.UnknownReads;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The IDs that a topology knows, and the answer to "what could this short name mean?". It is filled
 * while the topology is built and only read afterwards.
 */
final class NameIndex {
  /** An ID as it was defined, with its resource if there is one. */
  private static final class Entry {
    final Ref<?> id;
    @Nullable Resource resource;
    @Nullable External declaration;
    boolean holdsExternalChild;

    Entry(Ref<?> id) {
      this.id = id;
    }
  }

  private final Map<Ref<?>, Entry> entries;
  private final List<List<Entry>> entriesByType = new ArrayList<>();
  // Built for a type on first use, when all its IDs are in: inputs with full IDs never need them.
  private final List<Supplier<ImmutableListMultimap<String, Ref<?>>>> byName = new ArrayList<>();
  private final List<Supplier<ImmutableListMultimap<String, Ref<?>>>> byPath = new ArrayList<>();
  private final List<Supplier<LookalikeIndex<Ref<?>>>> defined = new ArrayList<>();
  private boolean hasGeneratedIds;

  NameIndex(int expectedSize) {
    entries = Maps.newHashMapWithExpectedSize(expectedSize);
    for (int i = 0; i < ResourceType.values().size(); i++) {
      entriesByType.add(new ArrayList<>());
    }
    forgetNames();
  }

  /** Drops the name indexes, which IDs entered since their first use would be missing from. */
  void forgetNames() {
    byName.clear();
    byPath.clear();
    defined.clear();
    for (ResourceType<?> type : ResourceType.values()) {
      List<Ref<?>> ids = ids(type);
      byName.add(Suppliers.memoize(() -> Multimaps.index(ids, NameIndex::nameAsShown)));
      defined.add(
          Suppliers.memoize(
              () ->
                  new LookalikeIndex<>(
                      Iterables.filter(ids, id -> status(id) == RefStatus.RESOLVED),
                      Ref::foldedName)));
      byPath.add(Suppliers.memoize(() -> Multimaps.index(ids, NameIndex::pathAsShown)));
    }
  }

  /** Enters a resource and its inline children, in place of any with the same IDs. */
  void put(Resource resource) {
    enter(resource.id(), resource.external()).resource = resource;
    for (Resource child : resource.inlineChildren()) {
      put(child);
    }
  }

  void declare(External external) {
    enter(external.id(), true).declaration = external;
  }

  /**
   * Enters an ID and its ancestors: a pool that arrives alone tells that its load balancer exists.
   */
  private Entry enter(Ref<?> id, boolean external) {
    Entry entry = entries.get(id);
    if (entry == null) {
      entry = new Entry(id);
      entries.put(id, entry);
      hasGeneratedIds |= id.isGenerated();
      entriesByType.get(id.type().ordinal).add(entry);
    }
    if (id.parent().isPresent() && !id.type().isInline()) {
      enter(id.parent().get(), external).holdsExternalChild |= external;
    }
    return entry;
  }

  @Nullable Resource resource(Ref<?> id) {
    Entry entry = entries.get(id);
    return entry == null ? null : entry.resource;
  }

  @Nullable External declaration(Ref<?> id) {
    Entry entry = entries.get(id);
    return entry == null ? null : entry.declaration;
  }

  /** The ID as it was defined, or null if it is not known in exactly this form. */
  <T extends Resource> @Nullable Ref<T> exact(Ref<T> id) {
    Entry entry = entries.get(id);
    return entry == null ? null : entry.id.as(id.type());
  }

  List<Ref<?>> ids(ResourceType<?> type) {
    return Lists.transform(entriesByType.get(type.ordinal), entry -> entry.id);
  }

  /** Replaces each resource of a type, and its inline children, and returns the new ones. */
  List<Resource> replaceAll(ResourceType<?> type, UnaryOperator<Resource> change) {
    List<Resource> replaced = new ArrayList<>(entriesByType.get(type.ordinal).size());
    for (Entry entry : entriesByType.get(type.ordinal)) {
      if (entry.resource != null) {
        entry.resource = change.apply(entry.resource);
        entry.resource.inlineChildren().forEach(this::put);
        replaced.add(entry.resource);
      }
    }
    return replaced;
  }

  RefStatus status(Ref<?> ref) {
    Entry entry = entries.get(ref);
    if (entry != null && entry.resource != null) {
      return entry.resource.external() ? RefStatus.EXTERNAL : RefStatus.RESOLVED;
    }
    if (entry != null && (entry.declaration != null || entry.holdsExternalChild)) {
      return RefStatus.EXTERNAL;
    }
    if (ref.isUnknown()) {
      return RefStatus.UNKNOWN;
    }
    RefStatus parent = ref.parent().map(this::status).orElse(RefStatus.DANGLING);
    if (parent == RefStatus.RESOLVED && ref.type().isInline()) {
      boolean listed =
          requireNonNull(resource(ref.parent().orElseThrow()))
              .knows(ref.type().holder().orElseThrow());
      return listed ? RefStatus.DANGLING : RefStatus.UNKNOWN;
    }
    return parent == RefStatus.EXTERNAL || ref.hasSubscription()
        ? RefStatus.EXTERNAL
        : RefStatus.DANGLING;
  }

  /**
   * Every ID that {@code written} could mean, in order. Any child of an external parent may exist.
   */
  <T extends Resource> ImmutableList<Ref<T>> candidates(Ref<T> written) {
    Ref<T> exact = exact(written);
    if (exact != null) {
      return ImmutableList.of(exact);
    }
    List<Ref<T>> found = new ArrayList<>();
    if (written.parent().isPresent()) {
      for (Ref<?> parent : candidates(written.parent().get())) {
        Ref<T> child = written.under(parent);
        Ref<T> known = exact(child);
        if (known == null && hasGeneratedIds) {
          known =
              samePath(child).stream()
                  .filter(id -> id.parent().equals(child.parent()))
                  .findFirst()
                  .map(id -> id.as(written.type()))
                  .orElse(null);
        }
        if (known != null) {
          found.add(known);
        } else if (status(parent) == RefStatus.EXTERNAL) {
          found.add(child);
        }
      }
    } else {
      for (Ref<?> id : written.hasGroup() ? samePath(written) : sameName(written)) {
        if (written.lacksSubscription() || id.lacksSubscription()) {
          found.add(id.as(written.type()));
        }
      }
    }
    return ImmutableList.sortedCopyOf(found);
  }

  /**
   * The one ID that {@code written} means, or null if it matches nothing.
   *
   * @param homeGroup the resource group whose resources go before namesakes elsewhere, if not empty
   * @throws InputException if there are several
   */
  <T extends Resource> @Nullable Ref<T> meaning(Ref<T> written, String homeGroup) {
    Ref<T> exact = exact(written);
    if (exact != null) {
      return exact;
    }
    List<Ref<T>> found = candidates(written);
    if (found.size() > 1) {
      List<Ref<T>> near =
          found.stream()
              .filter(id -> id.resourceGroup().filter(homeGroup::equalsIgnoreCase).isPresent())
              .toList();
      if (near.size() != 1) {
        throw new InputException(ambiguity(written, near.isEmpty() ? found : near));
      }
      found = near;
    }
    return found.isEmpty() ? null : found.get(0);
  }

  /**
   * Whether a full ID that matches nothing was defined in an earlier topology, and can dangle:
   * without its subscription it must not mean a namesake in another.
   */
  boolean wasRemoved(Ref<?> id) {
    return id.isFromTopology() && status(id) == RefStatus.EXTERNAL && samePath(id).isEmpty();
  }

  private ImmutableList<Ref<?>> sameName(Ref<?> id) {
    return byName.get(id.type().ordinal).get().get(nameAsShown(id));
  }

  /** People name a generated resource as it is printed. */
  private static String nameAsShown(Ref<?> id) {
    return id.isGenerated() ? Names.fold(Holes.display(id.foldedName())) : id.foldedName();
  }

  private static String pathAsShown(Ref<?> id) {
    return Names.fold(id.toString());
  }

  /** A defined resource that this ID {@linkplain Ref#couldBe could be}. */
  Optional<Ref<?>> definedLookalike(Ref<?> id) {
    return id.isGenerated() || hasGeneratedIds
        ? defined.get(id.type().ordinal).get().find(id.foldedName(), id::couldBe)
        : Optional.empty();
  }

  /** The known IDs that differ from this one at most in their subscription. */
  ImmutableList<Ref<?>> samePath(Ref<?> id) {
    return byPath.get(id.type().ordinal).get().get(pathAsShown(id));
  }

  /** The shortest text that means only this resource, keeping a child's parent. */
  String displayName(Ref<?> id) {
    Ref<?> root = id.root();
    if (isAlone(root, sameName(root))) {
      return Holes.display(id.names());
    }
    return isAlone(root, samePath(root))
        ? id.toString()
        : Holes.display(UnknownReads.unwatched(id::text));
  }

  private static boolean isAlone(Ref<?> id, List<Ref<?>> namesakes) {
    return namesakes.size() == 1 && namesakes.get(0).equals(id);
  }

  String ambiguity(Ref<?> written, List<? extends Ref<?>> candidates) {
    return "\""
        + written
        + "\" could be any of "
        + candidates.size()
        + " "
        + written.type()
        + "s: "
        + Names.list(Lists.transform(candidates, this::displayName))
        + ". Write one of those.";
  }

  String absence(Ref<?> written) {
    Function<Ref<?>, String> sameForm =
        written.resourceGroup().isPresent()
            ? Ref::toString
            : written.parent().isPresent() ? Ref::shortPath : Ref::name;
    List<String> known =
        ids(written.type()).stream()
            .filter(id -> status(id) != RefStatus.DANGLING)
            .map(sameForm)
            .toList();
    return "There is no "
        + written.type()
        + " \""
        + written
        + "\"."
        + Names.suggest(written.toString(), known);
  }
}
