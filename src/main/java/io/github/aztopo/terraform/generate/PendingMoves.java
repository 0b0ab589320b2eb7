package io.github.aztopo.terraform.generate;

import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableMap;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * The {@code moved} blocks of the next file. Terraform applies each in every environment, while its
 * destination is the key of one: in any other, what moves there is destroyed.
 */
final class PendingMoves {
  final List<String> problems = new ArrayList<>();

  private final Map<TerraformAddress, TerraformAddress> moves = new HashMap<>();
  private final Previous previous;
  private final ModulePath module;

  PendingMoves(List<Move> needed, Previous previous, ModulePath module) {
    this.previous = previous;
    this.module = module;
    needed.forEach(move -> moves.put(move.from(), move.to()));
  }

  /** Adds a move that no input shows to be needed, but that may be. */
  void add(TerraformAddress from, TerraformAddress to) {
    moves.putIfAbsent(from, to);
  }

  /**
   * Until a state shows a move as made, dropping its block would destroy the old instance and race
   * to create the new one.
   *
   * @param declared the addresses of the next file
   * @param unapplied those of them that no state shows
   */
  void keepEarlier(Set<TerraformAddress> declared, Set<TerraformAddress> unapplied) {
    // A move also stays while a later one starts where it ends.
    for (int kept = -1; kept != moves.size(); ) {
      kept = moves.size();
      previous
          .tables
          .moves()
          .forEach(
              (from, to) -> {
                if ((unapplied.contains(to) || moves.containsKey(to)) && !declared.contains(from)) {
                  add(from, to);
                }
              });
    }
  }

  /**
   * Refuses the moves that could take an instance from the wrong environment.
   *
   * @param absent the entries that stay although this input lacks an end
   * @param state what this environment has applied, if that is known
   */
  void check(List<Entry> absent, Optional<Topology> state) {
    Map<TerraformAddress, Entry> absentAt = new HashMap<>();
    Set<TerraformAddress> sharedBlocks = new HashSet<>();
    for (Entry entry : moves.isEmpty() ? List.<Entry>of() : absent) {
      if (entry.isOwned()) {
        absentAt.put(entry.address(), entry);
      } else if (!previous.hasAnEnd(entry)) {
        sharedBlocks.add(TerraformAddress.parse(entry.leftTo().orElseThrow()).block());
      }
    }
    Set<TerraformAddress> applied = new HashSet<>();
    state.ifPresent(
        held ->
            held.associations()
                .forEach(one -> TerraformAddress.in(one.origin()).ifPresent(applied::add)));
    sorted()
        .forEach(
            (from, to) -> {
              Entry destination = absentAt.get(to);
              if (absentAt.containsKey(from) || sharedBlocks.contains(whole(from).block())) {
                problems.add(byHand(from, to));
              } else if (destination != null
                  && !GeneratedFile.owns(from)
                  && !previous.hasAnEnd(destination)
                  && (state.isEmpty() || applied.contains(whole(from)))) {
                problems.add(
                    "The file moves "
                        + from
                        + " to "
                        + destination
                        + ", which is of another environment, and would do so here too. Apply it"
                        + " there, and generate again there with --state, before you generate here.");
              }
            });
  }

  private String byHand(TerraformAddress from, TerraformAddress to) {
    return "A moved block for "
        + whole(from)
        + " would apply in every environment, and the file has entries of another at that address."
        + " If there is no other, pass --prune. Otherwise run this here, then generate again with"
        + " the new state: terraform state mv "
        + quoted(whole(from))
        + " "
        + quoted(whole(to));
  }

  private static String quoted(TerraformAddress address) {
    return "'" + address.toString().replace("'", "'\\''") + "'";
  }

  private TerraformAddress whole(TerraformAddress local) {
    return module.isRoot() ? local : TerraformAddress.parse(module + "." + local);
  }

  ImmutableMap<TerraformAddress, TerraformAddress> sorted() {
    Map<TerraformAddress, TerraformAddress> sorted =
        new TreeMap<>(comparing(from -> moves.get(from) + " " + from));
    sorted.putAll(moves);
    return ImmutableMap.copyOf(sorted);
  }
}
