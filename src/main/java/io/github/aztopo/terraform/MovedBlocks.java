package io.github.aztopo.terraform;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import io.github.aztopo.mapping.MappingException;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.model.Vm;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.azurerm.LinkResource;
import io.github.aztopo.terraform.generate.Checksum;
import io.github.aztopo.terraform.generate.Destination;
import io.github.aztopo.terraform.generate.GeneratedAddresses;
import io.github.aztopo.terraform.generate.HclWithNotes;
import io.github.aztopo.terraform.generate.HclWriter;
import io.github.aztopo.terraform.generate.Move;
import io.github.aztopo.terraform.generate.OwnAddresses;
import io.github.aztopo.terraform.generate.Replacement;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.GeneratedFile;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.Mode;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The {@code moved} blocks that take resources from one configuration's addresses to another's, so
 * that a rewrite, such as from {@code count} to {@code for_each}, re-creates nothing.
 *
 * <pre>{@code
 * MovedBlocks moves = MovedBlocks.between(state, rewritten);
 * Files.writeString(Path.of("moved.tf"), moves.hcl());
 * moves.notes().forEach(System.err::println);
 * }</pre>
 *
 * <p>Resources and associations are matched by their identity in Azure. Each moves to its address
 * in the new topology or, if it has none, to where {@link TerraformConfiguration} declares it. The
 * file is for the root module, with resources in the order of {@link Ref} and then associations.
 *
 * <p>It is immutable and thread-safe.
 */
public final class MovedBlocks {
  private final Topology before;
  private final Topology after;
  private final GeneratedAddresses generated;
  private final Optional<Destination> replaced;
  private final Supplier<HclWithNotes> written = Suppliers.memoize(this::write);

  private MovedBlocks(
      Topology before,
      Topology after,
      GeneratedAddresses generated,
      Optional<Destination> replaced) {
    this.replaced = replaced;
    this.before = requireNonNull(before);
    this.after = requireNonNull(after);
    this.generated = generated;
  }

  /** The moves from the addresses of {@code before}, usually a state, to those of {@code after}. */
  public static MovedBlocks between(Topology before, Topology after) {
    return new MovedBlocks(before, after, GeneratedAddresses.IN_ROOT, Optional.empty());
  }

  /**
   * Says that the generated configuration is called as this module, such as {@code module.network}.
   *
   * @throws InputException if the text is no module address
   */
  public MovedBlocks generatedIn(String module) {
    return new MovedBlocks(
        before, after, new GeneratedAddresses(ModulePath.parse(module)), replaced);
  }

  /**
   * Names the file that this one will replace, which is read at once if it exists. {@link #hcl}
   * then throws an {@link InputException} if that holds anything but earlier moves as they were
   * written.
   */
  public MovedBlocks replacing(Path file) {
    return new MovedBlocks(before, after, generated, Optional.of(new Destination(file)));
  }

  /**
   * The text of the file.
   *
   * @throws MappingException if the old topology has no Terraform addresses, or if an address
   *     passes from one resource to another, which {@code moved} blocks cannot express
   */
  public String hcl() {
    return written.get().hcl();
  }

  /**
   * What has an old address and does not move, and why, one line each.
   *
   * @throws MappingException as {@link #hcl} does
   */
  public ImmutableList<String> notes() {
    return written.get().notes();
  }

  private HclWithNotes write() {
    Topology old = before.withSubscriptionsOf(after);
    Topology next = after.withSubscriptionsOf(before);
    Map<Object, TerraformAddress> from = declared(old);
    if (from.isEmpty()) {
      HclWithNotes.refuse(
          List.of(
              "The old topology has no Terraform addresses to move from. Give a state, a plan or a"
                  + " Terraform directory."));
    }
    Map<Object, TerraformAddress> to = destinations(next);
    // A NIC's IP configurations share one instance for an application security group.
    Set<Move> moves = new LinkedHashSet<>();
    List<String> notes = new ArrayList<>();
    from.forEach(
        (identity, address) -> {
          TerraformAddress destination = to.get(identity);
          if (destination == null || !destination.type().equals(address.type())) {
            notes.add(address + " does not move: " + whyNot(identity, destination, next));
          } else if (!destination.equals(address)) {
            moves.add(new Move(address, destination));
          }
        });
    notes.addAll(toImport(old, from, to));
    notes.addAll(linksToMove(old, from, to));
    if (old.associations().stream().anyMatch(each -> losesAnEnd(each, from, to))) {
      notes.add(
          "Generate the associations file again from the new configuration before you apply: it"
              + " names old addresses.");
    }
    for (Unplaced unplaced : Iterables.concat(old.unplaced(), next.unplaced())) {
      notes.add(unplaced.origin() + " cannot be matched. " + unplaced.reason());
    }
    HclWithNotes.refuse(conflicts(moves, new HashSet<>(from.values()), new HashSet<>(to.values())));

    HclWriter hcl = new HclWriter().comment("Moves found by aztopo. Delete them once applied.");
    hcl.notes(notes);
    moves.forEach(move -> move.write(hcl));
    String text = Checksum.appendTo(hcl.text());
    replaced.ifPresent(file -> Replacement.checkMoves(file, text));
    return new HclWithNotes(text, ImmutableList.copyOf(notes));
  }

  /** What its parent's block listed and now gets a block of its own, as an inline subnet may. */
  private static List<String> toImport(
      Topology old, Map<Object, TerraformAddress> from, Map<Object, TerraformAddress> to) {
    return old.resources().stream()
        .filter(
            each -> !from.containsKey(each.id()) && to.containsKey(each.id()) && isManaged(each))
        .map(Resource::id)
        .map(id -> id + " has no block of its own to move from. Import it to " + to.get(id) + ".")
        .toList();
  }

  /** The model does not keep the address of a link resource, so the user must move those. */
  private List<String> linksToMove(
      Topology old, Map<Object, TerraformAddress> from, Map<Object, TerraformAddress> to) {
    List<String> notes = new ArrayList<>();
    for (Resource resource : old.resources()) {
      Optional<TerraformAddress> address = generated.of(resource);
      if (address.isEmpty()
          || !address.get().equals(to.get(resource.id()))
          || address.get().equals(from.get(resource.id()))) {
        continue;
      }
      for (LinkResource<?> link : LinkResource.ALL) {
        for (Ref<?> target : link.targetsOf(resource)) {
          notes.add(
              "Move or import what links "
                  + resource.id()
                  + " to "
                  + target
                  + " to "
                  + generated.of(link, resource.id(), target)
                  + ", or the apply takes the link away.");
        }
      }
    }
    return notes;
  }

  /** Whether it stays in an {@link AssociationsFile} while one of its ends moves. */
  private static boolean losesAnEnd(
      Association association,
      Map<Object, TerraformAddress> from,
      Map<Object, TerraformAddress> to) {
    TerraformAddress address = to.getOrDefault(association, from.get(association));
    return address != null
        && address.name().equals(GeneratedFile.OWN_NAME)
        && Stream.of(association.nic(), AssociationKind.endOf(association.target()))
            .filter(from::containsKey)
            .anyMatch(end -> !Objects.equals(from.get(end), to.get(end)));
  }

  private static boolean isManaged(Resource resource) {
    return TerraformAddress.in(resource.origin()).filter(a -> a.mode() == Mode.MANAGED).isPresent();
  }

  /** The address of each resource ID and association that has a resource block of its own. */
  private static Map<Object, TerraformAddress> declared(Topology topology) {
    Map<Object, TerraformAddress> addresses = new LinkedHashMap<>();
    for (Resource resource : topology.resources()) {
      TerraformAddress.in(resource.origin())
          .filter(address -> address.mode() == Mode.MANAGED)
          .filter(address -> Azurerm.declares(address, resource.id().type()))
          .ifPresent(address -> addresses.put(resource.id(), address));
    }
    for (Association association : topology.associations()) {
      TerraformAddress.in(association.origin())
          .filter(address -> address.type().equals(AssociationKind.of(association).resourceType))
          .ifPresent(address -> addresses.put(association, address));
    }
    return addresses;
  }

  private Map<Object, TerraformAddress> destinations(Topology next) {
    Map<Object, TerraformAddress> addresses = declared(next);
    for (Resource resource : next.resources()) {
      if (resource.origin().flatMap(Origin::address).isEmpty()) {
        generated.of(resource).ifPresent(address -> addresses.put(resource.id(), address));
      }
    }
    // Beside the user's own NICs, a derived association is written by AssociationsFile.
    OwnAddresses beside = new OwnAddresses(generated.module());
    for (Association association : next.associations()) {
      boolean ownNic = next.originOf(association.nic()).flatMap(Origin::address).isPresent();
      addresses.putIfAbsent(
          association, ownNic ? beside.of(association) : generated.of(association));
    }
    return addresses;
  }

  private static String whyNot(
      Object identity, @Nullable TerraformAddress destination, Topology next) {
    if (destination != null) {
      return "it becomes "
          + destination
          + ", another type. Remove it from the state and import it.";
    }
    Resource resource = identity instanceof Ref<?> id ? next.find(id).orElse(null) : null;
    if (resource == null) {
      return "the new topology has no " + identity + ", so Terraform will destroy it.";
    }
    return resource instanceof Vm || resource instanceof ScaleSet
        ? "machines stay your own. If you change its address, add the moved block yourself."
        : "the new topology has no resource block for it, so Terraform will destroy it unless you"
            + " remove it from the state.";
  }

  /** Terraform refuses a move from an address still declared, and skips one to an address held. */
  private static List<String> conflicts(
      Set<Move> moves, Set<TerraformAddress> held, Set<TerraformAddress> declared) {
    return moves.stream()
        .filter(move -> declared.contains(move.from()) || held.contains(move.to()))
        .map(
            move ->
                move.from()
                    + " cannot move to "
                    + move.to()
                    + ": one of the two addresses means another resource before or after. Use"
                    + " addresses that the old configuration does not, such as names for keys.")
        .toList();
  }
}
