package io.github.aztopo.analysis.diff;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.analysis.AttributeChange;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.EndpointType;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares two definitions of one resource, and holds the rules for what is no difference. */
final class AttributeComparison {
  /** Azure has a value for these whether or not an input states one. */
  private static final ImmutableSet<String> ALWAYS_SET =
      ImmutableSet.of("region", "size", "operatingSystem", "computerName", "instances", "priority");

  private static final ImmutableSet<String> ORDERED = ImmutableSet.of("nics", "dnsServers");

  private final FlatAttributes before;
  private final FlatAttributes after;
  private final DiffNames names;
  private final ImmutableList.Builder<AttributeChange> changes = ImmutableList.builder();
  private final Set<String> untoldBefore = new TreeSet<>();
  private final Set<String> untoldAfter = new TreeSet<>();

  AttributeComparison(FlatAttributes before, FlatAttributes after, DiffNames names) {
    this.before = before;
    this.after = after;
    this.names = names;
    Set<String> attributes = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    attributes.addAll(after.names());
    attributes.addAll(before.names());
    attributes.stream().filter(name -> !isLeftToApply(name)).forEach(this::compare);
  }

  /** Whether two references name one resource, if a missing subscription matches any. */
  static boolean sameTarget(Ref<?> one, Ref<?> other) {
    return (one.subscription().isPresent() && other.subscription().isPresent())
        ? one.equals(other)
        : one.withoutSubscription().equals(other.withoutSubscription());
  }

  ImmutableList<AttributeChange> changes() {
    return changes.build();
  }

  List<String> untoldBefore() {
    return List.copyOf(untoldBefore);
  }

  List<String> untoldAfter() {
    return List.copyOf(untoldAfter);
  }

  private void compare(String name) {
    Optional<String> gapBefore = gap(name, before, after);
    Optional<String> gapAfter = gap(name, after, before);
    gapBefore.ifPresent(untoldBefore::add);
    gapAfter.ifPresent(untoldAfter::add);
    if (gapBefore.isEmpty()
        && gapAfter.isEmpty()
        && !same(name, before.get(name), after.get(name))) {
      if (couldBeSame(before.get(name), after.get(name))) {
        (isGenerated(before.get(name)) ? untoldBefore : untoldAfter).add(name);
      } else {
        changes.add(new AttributeChange(name, text(before.get(name)), text(after.get(name))));
      }
    }
  }

  /** Whether two values that differ as written could be equal once their holes are filled. */
  private static boolean couldBeSame(@Nullable Object one, @Nullable Object other) {
    if (!isGenerated(one) && !isGenerated(other)) {
      return false;
    }
    if (one instanceof Ref<?> reference && other instanceof Ref<?> otherReference) {
      return reference.couldBe(otherReference);
    }
    if (one instanceof String text && other instanceof String otherText) {
      return Holes.couldBeSameName(text, otherText);
    }
    if (one instanceof List<?> ones && other instanceof List<?> others) {
      return ones.size() == others.size();
    }
    return one != null && other != null;
  }

  private static boolean isGenerated(@Nullable Object value) {
    return (value instanceof String text && Holes.in(text))
        || (value instanceof Region region && !region.isKnown())
        || (value instanceof Ref<?> reference && reference.isGenerated())
        || (value instanceof List<?> list
            && list.stream().anyMatch(AttributeComparison::isGenerated));
  }

  /** What {@code side} would have to tell for the attribute to be compared. */
  private static Optional<String> gap(String name, FlatAttributes side, FlatAttributes other) {
    Optional<String> unknown = side.unknownPart(name);
    if (unknown.isPresent()) {
      return unknown;
    }
    if (name.equals("primaryNicIndex")) {
      return side.unknownPart("nics");
    }
    if (side.get(name) != null || other.get(name) == null) {
      return Optional.empty();
    }
    if (name.equals("privateAddress") && side.unknownPart("allocation").isPresent()) {
      return Optional.of(name);
    }
    return ALWAYS_SET.contains(name) || side.resource().external()
        ? Optional.of(name)
        : Optional.empty();
  }

  private boolean isLeftToApply(String name) {
    boolean unstated = before.get(name) == null || after.get(name) == null;
    return switch (name) {
      case "privateAddress" ->
          before.get("allocation") == Allocation.DYNAMIC
              && after.get("allocation") == Allocation.DYNAMIC;
      case "address" ->
          after.resource() instanceof PublicIp
              || (before.get("frontend") != null && after.get("frontend") != null);
      case "priority" ->
          unstated
              && (before.get(name) == after.get(name)
                  || !(before.mayRouteByPriority() || after.mayRouteByPriority()));
      case "location" -> after.get("endpointType") == EndpointType.AZURE;
      case "computerName" -> hasDefaultHostName(before) && hasDefaultHostName(after);
      default -> false;
    };
  }

  private static boolean hasDefaultHostName(FlatAttributes vm) {
    return !(vm.get("computerName") instanceof String host)
        || host.equalsIgnoreCase(vm.resource().name());
  }

  private static boolean same(String name, @Nullable Object one, @Nullable Object other) {
    if (one instanceof List<?> ones && other instanceof List<?> others) {
      List<?> left = inComparedOrder(name, ones);
      List<?> right = inComparedOrder(name, others);
      return left.size() == right.size()
          && IntStream.range(0, left.size()).allMatch(i -> same(name, left.get(i), right.get(i)));
    }
    if (one instanceof Ref<?> reference && other instanceof Ref<?> otherReference) {
      return sameTarget(reference, otherReference);
    }
    if (one == null || other == null || isCaseSensitive(name)) {
      return Objects.equals(one, other);
    }
    return one.toString().equalsIgnoreCase(other.toString());
  }

  private static List<?> inComparedOrder(String name, List<?> values) {
    return ORDERED.contains(name)
        ? values
        : ImmutableList.sortedCopyOf(comparing(value -> Names.fold(value.toString())), values);
  }

  /** Azure keeps the letter case of a tag's value, and a server may heed that of a request. */
  private static boolean isCaseSensitive(String name) {
    return Stream.of("tags.", "headers.", "path", "monitor.headers.", "monitor.path")
        .anyMatch(name::startsWith);
  }

  private Optional<String> text(@Nullable Object value) {
    return Optional.ofNullable(value).map(this::print);
  }

  private String print(Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(this::print).collect(joining(", ", "[", "]"));
    }
    return value instanceof Ref<?> reference ? names.of(reference) : value.toString();
  }
}
