package io.github.aztopo.terraform.generate;

import static io.github.aztopo.terraform.syntax.AssociationKind.endOf;
import static io.github.aztopo.terraform.syntax.TerraformAddress.DEFAULT_PROVIDER;
import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.EndName;
import io.github.aztopo.terraform.syntax.EndType;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.Location;
import io.github.aztopo.terraform.syntax.Slot;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The tables of the next associations file: those of the last one, brought up to date with one
 * input. An input is one view of an estate, so what it lacks stays.
 */
final class Regeneration {
  private final Topology topology;
  private final OwnAddresses own;
  private final FileOptions options;
  private final Previous previous;
  private final Takeover takeover;
  private final Declarations declarations;
  private final Locator locator;
  private final Removals removals;
  private final PendingMoves moves;
  private final SharedNames sharedNames;
  private final Set<String> problems = new LinkedHashSet<>();

  private final List<Entry> derivedEntries = new ArrayList<>();
  private final List<Entry> absentEntries = new ArrayList<>();
  private final Set<TerraformAddress> addresses = new HashSet<>();
  private final Map<EndType, Integer> unreadBefore = new EnumMap<>(EndType.class);
  private final Set<Entry> stillDerived = new HashSet<>();
  private final Set<TerraformAddress> applied = new HashSet<>();

  Regeneration(
      Topology topology,
      Set<Association> derived,
      AssociationTables last,
      OwnAddresses own,
      FileOptions options) {
    this.topology = topology;
    this.own = own;
    this.options = options;
    this.previous = new Previous(last, topology, own.module());
    this.takeover = new Takeover(topology, derived, previous, own, options);
    this.declarations = new Declarations(topology, previous.index, own.module(), takeover.written);
    this.locator =
        new Locator(previous, declarations, options.destination().map(Destination::file));
    this.removals = new Removals(options.consent());
    this.moves = new PendingMoves(takeover.moves, previous, own.module());
    this.sharedNames = new SharedNames(previous);
    HclWithNotes.refuse(otherModule().stream().toList());

    takeover.written.forEach(this::write);
    takeover.leftElsewhere.forEach(this::leave);
    last.entries().stream().filter(entry -> !stillDerived.contains(entry)).forEach(this::judge);
    for (Association held : topology.associations()) {
      if (!derived.contains(held) && own.include(held.origin()) && previous.hasBothEnds(held)) {
        removals.noLongerDerived(held);
      }
    }
    settleMoves();
    if (!options.consent().allSubscriptions()) {
      problems.addAll(
          sharedNames.objections(
              ImmutableList.copyOf(Iterables.concat(derivedEntries, absentEntries)),
              options.consent().pruning()));
    }
  }

  /** Why the last file is not this module's, if it is not. */
  private Optional<String> otherModule() {
    String module = own.module().blocks().toString();
    return previous
        .tables
        .module()
        .or(this::moduleOfUnrecordedFile)
        .filter(recorded -> !recorded.equals(module))
        .map(
            recorded ->
                "The file was generated for "
                    + OwnAddresses.describe(recorded)
                    + ", not for "
                    + OwnAddresses.describe(module)
                    + (recorded.isEmpty()
                        ? ". Leave out --module."
                        : ". Give --module " + recorded + ".")
                    + " If the module was renamed, change "
                    + AssociationTables.MODULE
                    + " in the file.");
  }

  /** Where the ends stand at the very addresses that the file gives them. */
  private Optional<String> moduleOfUnrecordedFile() {
    for (EndName name : previous.tables.locations().keySet()) {
      Optional<TerraformAddress> address =
          previous
              .find(name)
              .flatMap(previous.index::declarationOf)
              .filter(now -> earlierSlots(name).contains(Slot.of(now)))
              .filter(now -> !locator.relocation.isMissing(Slot.of(now).block()));
      if (address.isPresent()) {
        return Optional.of(address.get().module().blocks().toString());
      }
    }
    return Optional.empty();
  }

  private List<Slot> earlierSlots(EndName name) {
    Location location = previous.tables.locations().get(name);
    return location == null ? List.of() : location.slots();
  }

  private void write(Association association) {
    Optional<Entry> earlier = previous.entryOf(association);
    Operands operands = Operands.of(association, earlier);
    String pool = earlier.map(Entry::pool).orElse(AssociationKind.withinEnd(association.target()));
    if (Holes.in(operands.ipConfiguration() + pool)) {
      problems.add(
          association
              + " cannot be written: the file must spell out the name of an IP configuration or a"
              + " gateway's pool, and that is generated."
              + Holes.advice(operands.ipConfiguration() + pool));
    }
    boolean imported = takeover.imported.contains(association);
    Entry entry =
        new Entry(
            AssociationKind.of(association),
            previous.keyOf(association),
            require(association.nic(), operands.nic()),
            operands.ipConfiguration(),
            require(endOf(association.target()), operands.target()),
            pool,
            Operands.respelling(association.nic(), operands.nic()),
            Operands.respelling(association.target(), operands.target()),
            imported ? Optional.of(operands.importId()) : Optional.empty(),
            Optional.empty());
    add(entry);
    earlier.ifPresent(stillDerived::add);
    if (association.azureId().isPresent()) {
      applied.add(entry.address());
    } else {
      earlier.flatMap(this::deletedOwner).ifPresent(from -> moves.add(from, entry.address()));
    }
  }

  /**
   * The address that an entry was left to, if its block has been deleted from this module since.
   */
  private Optional<TerraformAddress> deletedOwner(Entry earlier) {
    return earlier
        .leftTo()
        .map(TerraformAddress::parse)
        .filter(owner -> owner.module().equals(own.module()))
        .filter(owner -> locator.relocation.isDeleted(Slot.of(owner).block()))
        .map(owner -> owner.seenFrom(own.module()));
  }

  /** The IP configurations of a NIC share one entry for an application security group. */
  private void add(Entry entry) {
    if (addresses.add(entry.address())) {
      derivedEntries.add(entry);
    }
  }

  private EndName require(Ref<?> end, Ref<?> spelled) {
    EndName name = locator.require(end, spelled);
    if (previous.tables.locations().get(name) instanceof Location.ById last
        && locator.locations.get(name) instanceof Location.ById next
        && !last.id().equalsIgnoreCase(next.id())) {
      removals.cannotKeep(
          last.id(),
          "Its namesake in this subscription would take its keys. Write a file for each subscription.",
          false);
    }
    return name;
  }

  private void leave(Association association, TerraformAddress owner) {
    Optional<Entry> earlier = previous.entryOf(association);
    earlier.ifPresent(stillDerived::add);
    if (earlier.filter(Entry::isOwned).isPresent() && association.azureId().isEmpty()) {
      removals.handedOver(association, owner.toString());
    }
    add(
        new Entry(
            AssociationKind.of(association),
            previous.keyOf(association),
            previous.nameOf(association.nic()),
            EndName.part(AssociationKind.memberOf(association)),
            previous.nameOf(endOf(association.target())),
            EndName.part(AssociationKind.withinEnd(association.target())),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.of(owner.toString())));
  }

  /** Decides what becomes of an entry that this input does not derive. */
  private void judge(Entry entry) {
    Optional<Association> here = previous.resolve(entry);
    if (!entry.isOwned()) {
      if (here.isEmpty() && !options.consent().pruning()) {
        absentEntries.add(entry);
      }
    } else if (here.isPresent()) {
      removals.noLongerDerived(here.get());
    } else if (locator.isDeleted(entry.nic()) || locator.isDeleted(entry.target())) {
      dropWithItsBlock(entry);
    } else if (options.consent().pruning()) {
      removals.pruned(entry);
    } else {
      keep(entry);
    }
  }

  /** An input in which a block had no instances cannot tell its deletion from its renaming. */
  private void dropWithItsBlock(Entry entry) {
    if (Stream.of(entry.nic(), entry.target()).anyMatch(this::mayBeInAnotherBlock)) {
      removals.cannotKeep(
          entry,
          "The block of one of its ends is gone, and this input does not show whether another took"
              + " its place. Generate first for the environment that it names, or write a moved block.",
          false);
    } else {
      removals.notes.add(entry + " is dropped, as the block of one of its ends was deleted.");
    }
  }

  private boolean mayBeInAnotherBlock(EndName end) {
    return locator.isDeleted(end)
        && locator.stoodOnlyElsewhere(end)
        && unreadBefore.computeIfAbsent(
                end.type(),
                type ->
                    unreadBlocks(
                        type,
                        previous.tables.entries().stream().filter(Entry::isOwned),
                        previous.tables.locations()))
            > 0;
  }

  private void keep(Entry earlier) {
    Entry entry = earlier.between(stillFound(earlier.nic()), stillFound(earlier.target()));
    if (!Stream.of(entry.nic(), entry.target()).allMatch(locator.locations::containsKey)) {
      removals.cannotKeep(
          entry, "The block of one of its ends has moved where the file cannot follow.", false);
    } else if (previous.find(earlier.nic()).isPresent()
        && previous.find(earlier.target()).isPresent()) {
      removals.cannotKeep(
          entry,
          entry.pool().isEmpty()
              ? "The NIC has no IP configuration of that name any more."
              : "The NIC's IP configuration or the gateway's pool has that name no more.",
          true);
    } else if (locator.wouldFind(entry.nic()) && locator.wouldFind(entry.target())) {
      removals.cannotKeep(
          entry,
          "The file would still create it here, as literal IDs and generated names do not tell"
              + " environments apart. Add the input that has it, or write a file for each environment.",
          previous.hasAnEnd(earlier));
    } else if (mayJoinOthersHere(earlier)) {
      problems.add(
          entry
              + " was written by aztopo 0.1.0, which joins whatever stands at its addresses, so it"
              + " may be live here between other ends. Add --state FILE, or generate first for the"
              + " environment that it names.");
    } else {
      absentEntries.add(entry);
    }
  }

  private EndName stillFound(EndName earlier) {
    return previous.find(earlier).map(id -> locator.require(id, id)).orElse(earlier);
  }

  private boolean mayJoinOthersHere(Entry earlier) {
    return previous.tables.module().isEmpty()
        && !declarations.areApplied()
        && options.state().get().isEmpty()
        && Stream.of(earlier.nic(), earlier.target())
            .flatMap(end -> earlierSlots(end).stream())
            .allMatch(locator::isOccupied);
  }

  private void settleMoves() {
    Set<TerraformAddress> declared = new HashSet<>();
    ownedEntries().forEach(entry -> declared.add(entry.address()));
    Set<TerraformAddress> unapplied = new HashSet<>(declared);
    unapplied.removeAll(applied);
    takeover.possibleMoves.stream()
        .filter(move -> !declared.contains(move.from()))
        .forEach(move -> moves.add(move.from(), move.to()));
    moves.keepEarlier(declared, unapplied);
    moves.check(
        absentEntries, declarations.areApplied() ? Optional.of(topology) : options.state().get());
  }

  private Stream<Entry> ownedEntries() {
    return Stream.concat(derivedEntries.stream(), absentEntries.stream()).filter(Entry::isOwned);
  }

  /** Every reason why the file cannot be written. */
  Iterable<String> problems() {
    return Iterables.concat(
        previous.problems,
        takeover.problems,
        removals.problems,
        declarations.objection().stream().toList(),
        locator.problems,
        moves.problems,
        problems);
  }

  AssociationTables tables() {
    AssociationTables next = tablesWithEarlierGroups();
    // A state always tells its subscription. That alone must not make a good file stale.
    boolean toldByState = declarations.areApplied() || options.state().get().isPresent();
    return toldByState && next.equals(previous.tables) && !sharedNames.meetsAnother()
        ? next
        : next.withGroups(sharedNames.groups(options.consent().pruning()));
  }

  private AssociationTables tablesWithEarlierGroups() {
    Set<EndName> used = new HashSet<>();
    for (Entry entry : ownedEntries().toList()) {
      used.add(entry.nic());
      used.add(entry.target());
    }
    boolean pruning = options.consent().pruning();
    return new AssociationTables(
        Optional.of(own.module().blocks().toString()),
        provider().filter(name -> !name.equals(DEFAULT_PROVIDER)),
        ImmutableList.sortedCopyOf(
            comparing(Entry::kind).thenComparing(Entry::key),
            Iterables.concat(derivedEntries, absentEntries)),
        ImmutableSortedMap.copyOf(
            Maps.filterEntries(
                locator.locations,
                seen ->
                    used.contains(seen.getKey())
                        || (!(seen.getValue() instanceof Location.ById)
                            && (!pruning || previous.find(seen.getKey()).isPresent())))),
        moves.sorted(),
        absentEnds(used),
        previous.tables.groups());
  }

  /**
   * The ends that a plan would miss in this environment, which this input shows not to have moved.
   * A record outlives its end's return, since another environment may still lack that end.
   */
  private ImmutableSortedMap<EndName, Integer> absentEnds(Set<EndName> used) {
    Map<EndName, Integer> absent = new HashMap<>(previous.tables.absent());
    absent.keySet().retainAll(used);
    Set<String> scopes = new HashSet<>();
    locator.locations.keySet().stream()
        .filter(locator::wouldFind)
        .forEach(name -> scopes.add(scopeOf(name)));
    Map<EndType, Integer> unread = new EnumMap<>(EndType.class);
    for (Entry entry : Iterables.filter(absentEntries, Entry::isOwned)) {
      for (EndName end : List.of(entry.nic(), entry.target())) {
        EndName other = end.equals(entry.nic()) ? entry.target() : entry.nic();
        if (!locator.wouldFind(end) && (locator.wouldTie(other) || scopes.contains(scopeOf(end)))) {
          absent.put(
              end,
              unread.computeIfAbsent(
                  end.type(), type -> unreadBlocks(type, ownedEntries(), locator.locations)));
        }
      }
    }
    return ImmutableSortedMap.copyOf(Maps.filterValues(absent, blocks -> blocks > 0));
  }

  /** What the file takes from the start of a name. */
  private static String scopeOf(EndName name) {
    return name.subscription().isEmpty() ? name.group() : name.subscription();
  }

  private int unreadBlocks(EndType type, Stream<Entry> owned, Map<EndName, Location> locations) {
    Set<String> read = AssociationsHcl.blocksRead(owned, locations).keySet();
    return options
        .destination()
        .filter(file -> locator.relocation.knowsModule())
        .map(file -> UnreadBlocks.count(file.file(), type, read))
        .orElse(UnreadBlocks.ANY_NUMBER);
  }

  private Optional<String> provider() {
    return options
        .provider()
        .or(
            () ->
                own.module().isRoot()
                    ? ProviderChoice.ofEnds(topology, takeover.written)
                    : Optional.empty())
        .or(previous.tables::provider);
  }

  /** What to know or do before applying the file. */
  ImmutableList<String> notes() {
    ImmutableList.Builder<String> notes = ImmutableList.builder();
    takeover.leftElsewhere.forEach(
        (association, owner) ->
            notes.add(association + " is left to " + owner + ", which manages it."));
    notes.addAll(takeover.notes).addAll(removals.notes);
    long absent = absentEntries.stream().filter(Entry::isOwned).count();
    if (absent > 0) {
      notes.add(
          "Kept "
              + (absent == 1 ? "1 association that has" : absent + " associations that have")
              + " an end outside this input, in another environment or deleted. The file does not"
              + " create those here. --prune lists and drops them.");
    }
    if (!takeover.imported.isEmpty()) {
      notes.add(
          "Imported, because Azure has them and no Terraform in the input does: "
              + Names.list(takeover.imported)
              + (own.module().isRoot()
                  ? "."
                  : ". Copy the import blocks from the end of the file to the root module."));
    }
    noteLiterals(notes);
    return notes.build();
  }

  private void noteLiterals(ImmutableList.Builder<String> notes) {
    NavigableSet<String> literals = new TreeSet<>();
    NavigableSet<String> calls = new TreeSet<>();
    for (Entry entry : derivedEntries) {
      for (EndName end : List.of(entry.nic(), entry.target())) {
        if (entry.isOwned() && locator.locations.get(end) instanceof Location.ById literal) {
          literals.add(end.path());
          literal.createdBy().ifPresent(calls::add);
        }
      }
    }
    if (!literals.isEmpty()) {
      notes.add(
          "Written as literal IDs: "
              + Names.list(literals)
              + ". A literal ID does not follow its resource's removal or replacement: take the resource out of"
              + " the mapping and apply, before you delete or replace it.");
    }
    if (!calls.isEmpty()) {
      notes.add(
          "The associations wait for "
              + Names.list(calls)
              + ". That orders them against any VMs there too, so nothing there may depend on the"
              + " associations: Terraform would report a cycle.");
    }
    if (!locator.beyondReach.isEmpty()) {
      notes.add(
          "A file in "
              + own.module()
              + " cannot wait for "
              + Names.list(locator.beyondReach)
              + ". Before a first apply, make the module's call depend on what creates them.");
    }
  }
}
