package io.github.aztopo.terraform.generate;

import static io.github.aztopo.plumbing.ModelAccess.model;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Maps;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Sets the derived associations against those that exist: which to write, move, import or leave to
 * their owner.
 */
final class Takeover {
  /** What the file declares. One that exists is given as the input holds it. */
  final List<Association> written = new ArrayList<>();

  final Set<Association> imported = new LinkedHashSet<>();
  final List<Move> moves = new ArrayList<>();

  /** From where the last file declares an association, when no state says if that was applied. */
  final List<Move> possibleMoves = new ArrayList<>();

  final Map<Association, TerraformAddress> leftElsewhere = new LinkedHashMap<>();
  final List<String> notes = new ArrayList<>();
  final List<String> problems = new ArrayList<>();

  private final Topology topology;
  private final Set<Association> derived;
  private final Previous previous;
  private final OwnAddresses own;
  private final Set<TerraformAddress> adoptedBlocks = new LinkedHashSet<>();

  Takeover(
      Topology topology,
      Set<Association> derived,
      Previous previous,
      OwnAddresses own,
      FileOptions options) {
    this.topology = topology;
    this.derived = derived;
    this.previous = previous;
    this.own = own;
    Map<Association, Association> existing = Maps.uniqueIndex(topology.associations(), a -> a);
    Map<TerraformAddress, Association> orphans =
        options.state().get().map(this::orphansIn).orElse(Map.of());
    for (Association association : derived) {
      Association held = existing.getOrDefault(association, association);
      Association orphan =
          orphans.isEmpty() || !isUnapplied(held) ? null : orphans.get(own.of(association));
      if (orphan != null) {
        moveIn(
            model()
                .withAzureId(
                    association.withOrigin(orphan.origin().orElseThrow()),
                    orphan.azureId().orElseThrow()),
            TerraformAddress.in(orphan.origin()).orElseThrow());
      } else {
        Optional<String> pendingImport = previous.entryOf(association).flatMap(Entry::importId);
        place(
            pendingImport
                .filter(id -> isUnapplied(held))
                .map(id -> model().withAzureId(association, id))
                .orElse(held),
            options.adopting() || isBeingMoved(held));
      }
    }
    checkAdoptedBlocks();
    checkKeys();
    noteUnplaced();
  }

  /**
   * The associations of a state whose block the configuration has lost. Unless they move, Terraform
   * destroys each while it creates the file's, and the two race.
   */
  private Map<TerraformAddress, Association> orphansIn(Topology state) {
    Set<TerraformAddress> declared = new HashSet<>();
    declaredAddresses(topology.associations().stream()).forEach(declared::add);
    Map<TerraformAddress, Association> orphans = new HashMap<>();
    for (Association held : state.associations()) {
      TerraformAddress.in(held.origin())
          .filter(address -> !declared.contains(address) && !own.include(held.origin()))
          .filter(address -> held.azureId().isPresent())
          .ifPresent(address -> orphans.put(own.of(held), held));
    }
    return orphans;
  }

  /** Whether no state or export shows it, and no other block declares it. */
  private boolean isUnapplied(Association held) {
    return held.azureId().isEmpty()
        && (own.include(held.origin()) || TerraformAddress.in(held.origin()).isEmpty());
  }

  private boolean isBeingMoved(Association held) {
    return !previous.tables.moves().isEmpty()
        && TerraformAddress.in(held.origin())
            .filter(address -> own.module().encloses(address.module()))
            .filter(address -> previous.tables.moves().containsKey(address.seenFrom(own.module())))
            .isPresent();
  }

  /** Its address in the next file. */
  private TerraformAddress addressOf(Association association) {
    return TerraformAddress.keyed(
        own.module(),
        AssociationKind.of(association).resourceType,
        GeneratedFile.OWN_NAME,
        previous.keyOf(association));
  }

  private void place(Association association, boolean adopting) {
    TerraformAddress current = TerraformAddress.in(association.origin()).orElse(null);
    boolean owned = own.include(association.origin());
    if (current == null) {
      written.add(association);
      association.azureId().ifPresent(id -> imported.add(association));
    } else if (owned && association.azureId().isEmpty()) {
      written.add(association);
      possibleMoves.add(move(current, association));
    } else if (owned || adopting) {
      moveIn(association, current);
      if (!owned) {
        adoptedBlocks.add(current.block());
      }
    } else {
      leftElsewhere.put(association, current);
    }
  }

  private void moveIn(Association association, TerraformAddress current) {
    written.add(association);
    if (!own.module().encloses(current.module())) {
      problems.add(
          current
              + " cannot be adopted: a moved block in "
              + own.module()
              + " cannot reach it. Write the file for a module that encloses it, or do not adopt.");
    } else if (!current.equals(addressOf(association))) {
      moves.add(move(current, association));
    }
  }

  private Move move(TerraformAddress current, Association association) {
    return new Move(current.seenFrom(own.module()), addressOf(association).seenFrom(own.module()));
  }

  /** The user deletes an adopted block, and with it every instance that did not move. */
  private void checkAdoptedBlocks() {
    if (adoptedBlocks.isEmpty()) {
      return;
    }
    ListMultimap<TerraformAddress, TerraformAddress> staying = ArrayListMultimap.create();
    declaredAddresses(topology.associations().stream().filter(one -> !derived.contains(one)))
        .forEach(address -> staying.put(address.block(), address));
    for (TerraformAddress block : adoptedBlocks) {
      notes.add("Delete the block " + block + ": its instances move to this file.");
      if (staying.containsKey(block)) {
        problems.add(
            block
                + " cannot be adopted: the mapping does not derive "
                + Names.list(staying.get(block))
                + ", which deleting the block would destroy. Extend the mapping, or do not adopt.");
      }
    }
  }

  /** The addresses of those associations, and of all that have an unknown end. */
  private Stream<TerraformAddress> declaredAddresses(Stream<Association> associations) {
    return Stream.concat(
            associations.map(Association::origin),
            unplacedAssociations().map(unplaced -> Optional.<Origin>of(unplaced.origin())))
        .flatMap(origin -> TerraformAddress.in(origin).stream());
  }

  private void checkKeys() {
    Set<TerraformAddress> declared = new HashSet<>();
    written.forEach(association -> declared.add(addressOf(association)));
    for (Association association : topology.associations()) {
      TerraformAddress current = TerraformAddress.in(association.origin()).orElse(null);
      if (declared.contains(current)
          && association.azureId().isPresent()
          && !addressOf(association).equals(current)) {
        problems.add(
            current
                + " now joins "
                + association
                + ", as after a count has shifted, and another association needs its key. Give"
                + " it any unused key with \"terraform state mv\", then generate again.");
      }
    }
  }

  private void noteUnplaced() {
    unplacedAssociations()
        .filter(unplaced -> !own.include(Optional.of(unplaced.origin())))
        .forEach(
            unplaced ->
                notes.add(
                    unplaced.origin()
                        + " has an unknown end. If it makes a membership that is written here"
                        + " too, the apply fails."));
  }

  private Stream<Unplaced> unplacedAssociations() {
    return topology.unplaced().stream().filter(Unplaced::isAssociation);
  }
}
