package io.github.aztopo.terraform.generate;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Sets;
import io.github.aztopo.hcl.syntax.Argument;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.generate.Destination.Language;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.Literals;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Decides whether a whole configuration, or a file of moves, may replace an earlier one. */
public final class Replacement {
  private static final String VMS = "topology_vms";
  private static final Set<String> FIXED_BLOCKS =
      Set.of(
          "variable create_after",
          "output vms",
          "output ids",
          "data azurerm_client_config topology");

  /** What a configuration creates: its own instances, and the VMs that its user makes of it. */
  private record Contents(Set<TerraformAddress> instances, Set<String> vms) {
    static Contents of(Body body) {
      return new Contents(instancesIn(body), vmsIn(body));
    }
  }

  private Replacement() {}

  /**
   * Checks that a file holds nothing but earlier moves.
   *
   * @throws io.github.aztopo.model.InputException if it does
   */
  public static void checkMoves(Destination destination, String next) {
    earlier(destination, next, block -> unless(block.type().equals("moved"), block.place()));
  }

  /**
   * What the next configuration drops from the one in a file, one line each.
   *
   * @throws io.github.aztopo.model.InputException if the file holds someone's work
   * @throws io.github.aztopo.mapping.MappingException if dropping any of it needs consent
   */
  public static ImmutableList<String> checkConfiguration(
      Destination destination, String next, Topology topology, Consent consent) {
    Contents last =
        earlier(destination, next, Replacement::additionsTo).map(Contents::of).orElse(null);
    if (last == null) {
      return ImmutableList.of();
    }
    Contents kept = Contents.of(Body.parse(next, "the new configuration"));
    List<Entry> associations = new ArrayList<>();
    List<Object> others = new ArrayList<>();
    for (TerraformAddress lost : Sets.difference(last.instances(), kept.instances())) {
      AssociationKind.declaredBy(lost.type())
          .flatMap(kind -> Entry.ofKey(kind, lost.key().orElseThrow()))
          .ifPresentOrElse(associations::add, () -> others.add(lost));
    }
    Sets.difference(last.vms(), kept.vms()).forEach(vm -> others.add("The VM " + vm));
    SingleEnvironment guard = new SingleEnvironment(associations, topology, List.of(), consent);
    others.forEach(guard::lacks);
    return guard.notes();
  }

  /** Release 0.1.0 wrote no checksum, so its files are searched for what it never wrote. */
  private static Optional<Body> earlier(
      Destination destination, String next, Function<Block, Stream<Place>> additions) {
    String name = destination.file().toString();
    String text =
        destination.earlierText(Language.HCL, next.substring(0, next.indexOf('\n'))).orElse(null);
    if (text == null || text.equals(next)) {
      return Optional.empty();
    }
    Body body = Body.parse(text, name);
    if (Checksum.isIn(text) && Checksum.holds(text)) {
      return Optional.of(body);
    }
    Optional<Place> added = body.blocks().stream().flatMap(additions).findFirst();
    if (added.isPresent() || Checksum.isIn(text)) {
      throw Destination.edited().at(added.map(Place::toString).orElse(name));
    }
    return Optional.of(body);
  }

  private static Stream<Place> additionsTo(Block block) {
    List<Argument> arguments = block.body().arguments();
    if (block.type().equals("locals")) {
      return arguments.stream()
          .flatMap(one -> unless(one.name().startsWith("topology_"), one.place()));
    }
    if (!block.type().equals("resource") || tableOf(block).isEmpty()) {
      String header = block.type() + " " + String.join(" ", block.labels());
      return unless(FIXED_BLOCKS.contains(header), block.place());
    }
    List<String> unmodelled = UnmodelledSettings.of(block.labels().get(0));
    return Stream.concat(
        arguments.stream()
            .flatMap(
                one ->
                    unless(
                        !unmodelled.contains(one.name()) && !one.name().equals("provider"),
                        one.place())),
        block.body().blocks().stream()
            .flatMap(nested -> unless(isGenerated(nested, unmodelled), nested.place())));
  }

  private static boolean isGenerated(Block nested, List<String> unmodelled) {
    return switch (nested.type()) {
      case "lifecycle" ->
          nested.body().blocks().isEmpty()
              && nested.body().arguments().stream()
                  .allMatch(
                      one ->
                          one.name().equals("create_before_destroy")
                              || isGeneratedList(one, unmodelled));
      case "dynamic" -> nested.labels().stream().noneMatch(unmodelled::contains);
      case "timeouts", "provisioner", "connection" -> false;
      default -> !unmodelled.contains(nested.type());
    };
  }

  private static boolean isGeneratedList(Argument argument, List<String> unmodelled) {
    return argument.name().equals("ignore_changes")
        && argument.value().children().stream()
            .map(name -> String.join(".", name.names()))
            .allMatch(unmodelled::contains);
  }

  private static Stream<Place> unless(boolean generated, Place place) {
    return generated ? Stream.empty() : Stream.of(place);
  }

  /** The local that lists the instances of a generated resource. */
  private static Optional<String> tableOf(Block resource) {
    return resource
        .body()
        .argument("for_each")
        .map(Expression::names)
        .filter(names -> resource.labels().size() == 2 && names.size() == 2)
        .map(names -> names.get(1))
        .filter(name -> name.startsWith("topology_"));
  }

  private static Set<TerraformAddress> instancesIn(Body body) {
    Map<String, Expression> locals = Literals.locals(body);
    Set<TerraformAddress> instances = new LinkedHashSet<>();
    for (Block block : body.blocks("resource")) {
      for (String key : tableOf(block).map(locals::get).map(Replacement::keys).orElse(Set.of())) {
        instances.add(
            TerraformAddress.keyed(
                ModulePath.ROOT, block.labels().get(0), block.labels().get(1), key));
      }
    }
    return instances;
  }

  /** The user's own block creates a VM for each key of this map, the first element of a tuple. */
  private static Set<String> vmsIn(Body body) {
    return Literals.locals(body).get(VMS) instanceof Expression.Index first
        ? first.collection().children().stream().findFirst().map(Replacement::keys).orElse(Set.of())
        : Set.of();
  }

  private static Set<String> keys(Expression table) {
    Set<String> keys = new LinkedHashSet<>();
    Literals.items(table).forEach(row -> keys.add(Literals.text(row.key())));
    return keys;
  }
}
