package io.github.aztopo.terraform.generate;

import static java.util.Comparator.comparing;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashSet;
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

  final List<Association> imported = new ArrayList<>();
  final List<Move> moves = new ArrayList<>();
  final List<String> leftElsewhere = new ArrayList<>();
  final List<String> notes = new ArrayList<>();
  final List<String> problems = new ArrayList<>();

  private final Topology topology;
  private final OwnAddresses own;
  private final Set<Association> derived;
  private final Set<TerraformAddress> adoptedBlocks = new LinkedHashSet<>();

  Takeover(
      Associations associations,
      Optional<GeneratedFile> previous,
      OwnAddresses own,
      boolean adopting) {
    this.topology = associations.topology();
    this.own = own;
    this.derived = ImmutableSet.copyOf(associations.all());
    Map<Association, Association> existing = Maps.uniqueIndex(topology.associations(), a -> a);
    Map<TerraformAddress, String> imports = previous.map(GeneratedFile::imports).orElse(Map.of());
    Map<TerraformAddress, TerraformAddress> earlierMoves =
        previous.map(GeneratedFile::moves).orElse(Map.of());
    for (Association association : derived) {
      Association held = existing.getOrDefault(association, association);
      String pendingImport = imports.isEmpty() ? null : imports.get(own.of(association));
      place(
          pendingImport != null && isUnapplied(held)
              ? association.withAzureId(pendingImport)
              : held,
          adopting || isMovedBy(earlierMoves, held));
    }
    keepPendingMoves(earlierMoves);
    moves.sort(comparing(move -> move.to() + " " + move.from()));
    checkAdoptedBlocks();
    checkKeys();
    noteUnplaced();
  }

  /** Whether no state or export shows it, and no other block declares it. */
  private boolean isUnapplied(Association held) {
    return held.azureId().isEmpty()
        && (own.include(held.origin()) || TerraformAddress.in(held.origin()).isEmpty());
  }

  private boolean isMovedBy(Map<TerraformAddress, TerraformAddress> earlier, Association held) {
    return !earlier.isEmpty()
        && TerraformAddress.in(held.origin())
            .filter(address -> own.module().encloses(address.module()))
            .filter(address -> earlier.containsKey(address.seenFrom(own.module())))
            .isPresent();
  }

  /**
   * Until a state shows a move as made, dropping its block would destroy the old instance and race
   * to create the new one.
   */
  private void keepPendingMoves(Map<TerraformAddress, TerraformAddress> earlier) {
    if (earlier.isEmpty()) {
      return;
    }
    Set<TerraformAddress> declared = new HashSet<>();
    Set<TerraformAddress> awaited = new HashSet<>();
    for (Association association : written) {
      TerraformAddress address = own.of(association).seenFrom(own.module());
      declared.add(address);
      if (association.azureId().isEmpty()) {
        awaited.add(address);
      }
    }
    Set<TerraformAddress> moving = new HashSet<>(Lists.transform(moves, Move::from));
    // A move also stays while a later one starts where it ends.
    for (int kept = -1; kept != moves.size(); ) {
      kept = moves.size();
      earlier.forEach(
          (from, to) -> {
            if ((awaited.contains(to) || moving.contains(to))
                && !declared.contains(from)
                && moving.add(from)) {
              moves.add(new Move(from, to));
            }
          });
    }
  }

  private void place(Association association, boolean adopting) {
    TerraformAddress current = TerraformAddress.in(association.origin()).orElse(null);
    boolean owned = own.include(association.origin());
    if (current == null) {
      if (association.azureId().isPresent()) {
        imported.add(association);
      }
    } else if (!owned && !adopting) {
      leftElsewhere.add(association + " is left to " + current + ", which manages it.");
      return;
    } else if (!own.module().encloses(current.module())) {
      problems.add(
          current
              + " cannot be adopted: a moved block in "
              + own.module()
              + " cannot reach it. Write the file for a module that encloses it, or do not adopt.");
    } else if (!current.equals(own.of(association))) {
      // An owned one moves when its NIC or target was renamed under it, which changes its key.
      moves.add(
          new Move(current.seenFrom(own.module()), own.of(association).seenFrom(own.module())));
      if (!owned) {
        adoptedBlocks.add(current.block());
      }
    }
    written.add(association);
  }

  /** The user deletes an adopted block, and with it every instance that did not move. */
  private void checkAdoptedBlocks() {
    ListMultimap<TerraformAddress, TerraformAddress> staying = ArrayListMultimap.create();
    Stream.concat(
            notDerived().map(Association::origin),
            unplacedAssociations().map(unplaced -> Optional.of(unplaced.origin())))
        .flatMap(origin -> TerraformAddress.in(origin).stream())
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

  private void checkKeys() {
    Set<TerraformAddress> declared = new HashSet<>(Lists.transform(written, own::of));
    for (Association association : topology.associations()) {
      TerraformAddress current = TerraformAddress.in(association.origin()).orElse(null);
      if (declared.contains(current) && !own.of(association).equals(current)) {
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

  private Stream<Association> notDerived() {
    return topology.associations().stream().filter(association -> !derived.contains(association));
  }

  private Stream<Unplaced> unplacedAssociations() {
    return topology.unplaced().stream().filter(Unplaced::isAssociation);
  }
}
