package io.github.aztopo.model;

import static io.github.aztopo.model.ResourceType.NIC;

import io.github.aztopo.unknown.UnknownReads;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Tells {@link UnknownReads} when a user's lambda asks a topology a question whose answer may be
 * incomplete. An index holds only known links, so looking one up reads no unknown attribute,
 * although the answer depends on it. Each method does nothing outside such a lambda.
 */
@SuppressWarnings("CheckReturnValue") // Reading an attribute is what reports it.
final class QueryWatch {
  private final ResourceIndex index;
  private final List<Unplaced> unplaced;
  private final Map<List<?>, Optional<String>> reads = new ConcurrentHashMap<>();
  private final Supplier<List<Association>> undecided;

  QueryWatch(ResourceIndex index, List<Association> associations, List<Unplaced> unplaced) {
    this.index = index;
    this.unplaced = unplaced;
    this.undecided =
        UnknownReads.memoize(
            () ->
                associations.stream()
                    .filter(it -> it.ipConfiguration().isUnknown() || it.target().isUnknown())
                    .toList());
  }

  void all(ResourceType<?> type) {
    once(
        List.of(type),
        () -> {
          unplaced.stream().filter(it -> it.is(type)).findAny().ifPresent(QueryWatch::report);
          if (type.isInline()) {
            ResourceType<?> parent = type.parent().orElseThrow();
            all(parent);
            index.all(parent).forEach(owner -> index.children(owner.id(), type));
          }
        });
  }

  void children(Ref<?> parent, ResourceType<?> type) {
    if (!UnknownReads.isWatching()) {
      return;
    }
    boolean listed = type.isInline() && index.find(parent).isPresent();
    if (!listed && index.names.status(parent) == RefStatus.EXTERNAL) {
      UnknownReads.report(parent.type() + " " + parent + " is managed elsewhere");
    }
    unplaced.stream()
        .filter(it -> it.is(type) && it.couldConcern(parent))
        .findAny()
        .ifPresent(QueryWatch::report);
  }

  void referrers(Ref<?> target, ResourceType<?> type) {
    if (!UnknownReads.isWatching()) {
      return;
    }
    // A load balancer's rule can only refer to a probe, pool or frontend of the same one.
    Ref<?> parent = target.parent().orElse(null);
    if (parent != null && parent.type() == type.parent && target.type() != type) {
      children(parent, type);
      index.children(parent, type).forEach(it -> readLinks(type, it, target.type()));
    } else {
      all(type);
      once(
          List.of(type, target.type()),
          () -> index.all(type).forEach(it -> readLinks(type, it, target.type())));
    }
  }

  /** The associations of a NIC, or those to a target. */
  void associationsAt(Ref<?> end) {
    if (!UnknownReads.isWatching()) {
      return;
    }
    for (Association association : undecided.get()) {
      Ref<?> own = end.type() == NIC ? association.nic() : association.target();
      if (own.equals(end) || (own.isUnknown() && own.type() == end.type())) {
        report(association);
        return;
      }
    }
    unplaced.stream()
        .filter(it -> it.isAssociation() && it.couldConcern(end))
        .findAny()
        .ifPresent(QueryWatch::report);
  }

  void associations() {
    once(
        List.of("associations"),
        () -> {
          undecided.get().stream().findAny().ifPresent(QueryWatch::report);
          unplaced.stream().filter(Unplaced::isAssociation).findAny().ifPresent(QueryWatch::report);
        });
  }

  @SuppressWarnings("unchecked") // The owner is of that type.
  private static void readLinks(ValueType<?> type, Object owner, ResourceType<?> target) {
    for (Attribute<?, ?> any : type.attributes()) {
      Attribute<Object, ?> attribute = (Attribute<Object, ?>) any;
      ValueType<?> nested = attribute.nestedType().orElse(null);
      if (attribute.target().orElse(null) == target) {
        attribute.get(owner);
      } else if (nested != null
          && nested.attributes().stream().anyMatch(it -> it.target().orElse(null) == target)) {
        attribute.elements(owner).forEach(value -> readLinks(nested, value, target));
      }
    }
  }

  /** Makes reads that span the topology only once, and repeats what they found. */
  private void once(List<?> question, Runnable reading) {
    if (!UnknownReads.isWatching()) {
      return;
    }
    Optional<String> read = reads.get(question);
    if (read == null) {
      read =
          UnknownReads.watch(
              () -> {
                reading.run();
                return Optional.empty();
              },
              Optional::of);
      reads.put(question, read);
    }
    read.ifPresent(UnknownReads::report);
  }

  private static void report(Association association) {
    UnknownReads.report("the input does not tell an end of the association " + association);
  }

  private static void report(Unplaced declaration) {
    UnknownReads.report("the input does not tell where " + declaration.origin() + " belongs");
  }
}
