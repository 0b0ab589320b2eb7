package io.github.aztopo.terraform.generate;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Ref;
import io.github.aztopo.terraform.syntax.EndIndex;
import io.github.aztopo.terraform.syntax.EndName;
import io.github.aztopo.terraform.syntax.Location;
import io.github.aztopo.terraform.syntax.Location.ByAddress;
import io.github.aztopo.terraform.syntax.Location.ById;
import io.github.aztopo.terraform.syntax.Location.ByName;
import io.github.aztopo.terraform.syntax.Location.Occupant;
import io.github.aztopo.terraform.syntax.Slot;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Decides how the next file finds each resource: those of this input, and those that earlier
 * generations saw.
 */
final class Locator {
  final Map<EndName, Location> locations = new HashMap<>();
  final Relocation relocation;

  /** The blocks outside the module that create what a literal ID names. */
  final Set<String> beyondReach = new TreeSet<>();

  final Set<String> problems = new LinkedHashSet<>();

  private final Previous previous;
  private final Declarations declarations;
  private final Map<Ref<?>, Slot> slots = new LinkedHashMap<>();
  private final Map<Slot, Occupant> occupants = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private final Set<String> blocksOnceHere = new HashSet<>();
  private final Set<String> blocksOfAnyGroup = new HashSet<>();
  private final Set<String> blocksOfAnyName = new HashSet<>();

  Locator(Previous previous, Declarations declarations, Optional<Path> file) {
    this.previous = previous;
    this.declarations = declarations;
    for (EndIndex.End end : previous.index.all()) {
      declarations.slotOf(end.id()).ifPresent(slot -> slots.put(end.id(), slot));
    }
    this.relocation = new Relocation(slots.values(), file);
    previous.tables.locations().forEach(this::noteMove);
    findGeneratedBlocks();
    slots.forEach((id, slot) -> occupants.put(slot, occupant(previous.nameOf(id), slot)));
    occupants.values().forEach(occupant -> names.add(occupant.taggedName()));
    slots.forEach(this::locate);
    keepEarlierLocations();
  }

  private void noteMove(EndName name, Location earlier) {
    if (previous.groups.contains(name.group())) {
      blocksOnceHere.addAll(blocksOf(earlier));
    }
    previous
        .find(name)
        .filter(id -> previous.index.declarationOf(id).isPresent())
        .map(id -> Optional.ofNullable(slots.get(id)).map(Slot::block))
        .map(block -> block.orElse(Relocation.OUT_OF_REACH))
        .ifPresent(now -> blocksOf(earlier).forEach(block -> relocation.noteMove(block, now)));
  }

  private static List<String> blocksOf(Location location) {
    return location instanceof ById literal
        ? literal.createdBy().stream().toList()
        : location.slots().stream().map(Slot::block).toList();
  }

  private void findGeneratedBlocks() {
    slots.forEach(
        (id, slot) -> {
          EndName name = previous.nameOf(id);
          if (name.isGenerated()) {
            List<String> parts = name.parts();
            markGenerated(
                slot,
                EndName.isGenerated(parts.get(0)),
                EndName.isGenerated(parts.get(parts.size() - 1)));
          }
        });
    for (Location earlier : previous.tables.locations().values()) {
      if (earlier instanceof ByAddress place) {
        Occupant own = place.own();
        relocation.of(own.slot()).ifPresent(at -> markGenerated(at, own.anyGroup(), own.anyName()));
      }
    }
  }

  private void markGenerated(Slot slot, boolean group, boolean name) {
    if (group) {
      blocksOfAnyGroup.add(slot.block());
    }
    if (name) {
      blocksOfAnyName.add(slot.block());
    }
  }

  private Occupant occupant(EndName name, Slot slot) {
    List<String> parts = name.parts();
    String group = blocksOfAnyGroup.contains(slot.block()) ? Occupant.ANY : parts.get(0);
    String own =
        blocksOfAnyName.contains(slot.block()) ? Occupant.ANY : parts.get(parts.size() - 1);
    return new Occupant(slot, name.type(), name.parent().isPresent() ? own : group + "/" + own);
  }

  private void locate(Ref<?> id, Slot slot) {
    EndName name = previous.nameOf(id);
    NavigableSet<Slot> seenAt = new TreeSet<>(List.of(slot));
    // Another environment may give the same name to another instance.
    if (previous.tables.locations().get(name) instanceof ByName earlier) {
      earlier.slots().stream()
          .filter(old -> relocation.isDeclared(old.block()))
          .forEach(old -> relocation.of(old).ifPresent(seenAt::add));
    }
    locations.put(name, location(name, slot, id.parent().map(slots::get), seenAt));
  }

  private Location location(
      EndName name, Slot slot, Optional<Slot> parentSlot, NavigableSet<Slot> seenAt) {
    Occupant own = occupant(name, slot);
    if (name.subscription().isEmpty() && own.name().equals(name.path())) {
      return new ByName(ImmutableList.copyOf(seenAt));
    }
    return new ByAddress(
        own, name.parent().flatMap(parent -> parentSlot.map(at -> occupant(parent, at))));
  }

  /** Those of other environments, and of resources that this input has without an address. */
  private void keepEarlierLocations() {
    // The file cannot tell apart two that it expects in the same place, so they move together.
    Map<Location, Location> moved = new HashMap<>();
    previous
        .tables
        .locations()
        .forEach(
            (name, earlier) -> {
              if (earlier instanceof ByAddress
                  && locations.get(previous.current(name)) instanceof ByAddress now) {
                moved.put(earlier, now);
              }
            });
    previous
        .tables
        .locations()
        .forEach(
            (name, earlier) -> {
              boolean declared =
                  previous.find(name).flatMap(previous.index::declarationOf).isPresent();
              if (!declared) {
                relocated(name, moved.getOrDefault(earlier, earlier), earlier)
                    .ifPresent(now -> locations.put(previous.current(name), now));
              }
            });
  }

  private Optional<Location> relocated(EndName name, Location place, Location earlier) {
    if (place instanceof ById literal) {
      return literal.createdBy().filter(relocation::isMissing).isPresent()
          ? Optional.empty()
          : Optional.of(literal);
    }
    NavigableSet<Slot> seenAt = new TreeSet<>();
    place.slots().forEach(slot -> relocation.of(slot).ifPresent(seenAt::add));
    Optional<Slot> parentSlot =
        parentSlot(earlier).flatMap(had -> parentSlot(place)).flatMap(relocation::of);
    return seenAt.isEmpty()
        ? Optional.empty()
        : Optional.of(location(name, seenAt.last(), parentSlot, seenAt));
  }

  private static Optional<Slot> parentSlot(Location location) {
    return location instanceof ByAddress place
        ? place.parent().map(Occupant::slot)
        : Optional.empty();
  }

  /**
   * Makes sure that the file can find an end, by literal ID if need be.
   *
   * @param spelled the same end, in its subscription if only an association tells that
   */
  EndName require(Ref<?> id, Ref<?> spelled) {
    EndName name = previous.nameOf(id);
    Location known = locations.get(name);
    if (known != null && !(known instanceof ById)) {
      return name;
    }
    Optional<String> earlierId =
        previous.tables.locations().get(name) instanceof ById literal
            ? Optional.of(literal.id())
            : Optional.empty();
    Ref<?> whole = id.withSubscription(spelled.subscription().orElse(""));
    Optional<String> literal = whole.azureId().or(() -> earlierId);
    if (literal.isEmpty()) {
      problems.add(declarations.unreachable(id));
    } else {
      locations.put(name, new ById(literal.get(), moduleCallThatCreates(id)));
    }
    return name;
  }

  /**
   * A literal ID orders nothing, so on a first apply the association would race an end that this
   * configuration creates.
   */
  private Optional<String> moduleCallThatCreates(Ref<?> id) {
    TerraformAddress address = declarations.creatorOf(id).orElse(null);
    if (address == null) {
      return Optional.empty();
    }
    if (!declarations.module.encloses(address.module())) {
      beyondReach.add(address.block().toString());
      return Optional.empty();
    }
    return address.seenFrom(declarations.module).block().module().calls().stream()
        .findFirst()
        .map(String::valueOf);
  }

  /** Whether the blocks in which an end stood have all been deleted from the configuration. */
  boolean isDeleted(EndName earlierName) {
    Location earlier = previous.tables.locations().get(earlierName);
    List<String> blocks = earlier == null ? List.of() : blocksOf(earlier);
    return previous.find(earlierName).isEmpty()
        && !blocks.isEmpty()
        && blocks.stream().allMatch(relocation::isDeleted);
  }

  /** Whether the blocks in which an end stood had instances only in other environments. */
  boolean stoodOnlyElsewhere(EndName earlierName) {
    Location earlier = previous.tables.locations().get(earlierName);
    return earlier != null && blocksOf(earlier).stream().noneMatch(blocksOnceHere::contains);
  }

  /** Whether a plan of this input's environment would find the end. */
  boolean wouldFind(EndName name) {
    Location location = locations.get(name);
    if (location instanceof ByAddress place) {
      return isOccupied(place.own()) && place.parent().map(this::isOccupied).orElse(true);
    }
    return location instanceof ById || previous.find(name).isPresent();
  }

  /** Whether a plan would find the end or its parent, and so take its entries for its own. */
  boolean wouldTie(EndName name) {
    return wouldFind(name)
        || (locations.get(name) instanceof ByAddress place
            && place.parent().map(Occupant::taggedName).filter(names::contains).isPresent());
  }

  private boolean isOccupied(Occupant expected) {
    return expected.equals(occupants.get(expected.slot()));
  }

  /** Whether anything at all stands in the slot. */
  boolean isOccupied(Slot slot) {
    return occupants.containsKey(slot);
  }
}
