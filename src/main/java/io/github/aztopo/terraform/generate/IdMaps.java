package io.github.aztopo.terraform.generate;

import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.azurerm.Arguments;
import io.github.aztopo.terraform.azurerm.Arguments.Absent;
import io.github.aztopo.terraform.azurerm.Arguments.Content;
import io.github.aztopo.terraform.azurerm.Arguments.Lookup;
import io.github.aztopo.terraform.syntax.Hcl;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The local maps through which a generated configuration finds IDs by key. Each reads a resource
 * once, which keeps planning linear, and none mixes types, which keeps the graph free of cycles.
 */
final class IdMaps implements Arguments.Ids {
  private static final String OWN_SUBSCRIPTION = "this";

  /** The blocks that a map reads whole, and its further entries. */
  private record Sources(Set<String> blocks, SortedMap<String, String> entries) {}

  private final Topology topology;
  private final SortedMap<String, Sources> maps = new TreeMap<>();
  private boolean needsSubscription;

  IdMaps(Topology topology) {
    this.topology = topology;
  }

  /** The comprehension that gives a block's IDs by key. */
  static String idsOf(String block) {
    return "{ for key, one in " + block + " : key => one.id }";
  }

  @Override
  public Content link(String kind, Ref<?> target) {
    return new Lookup(Hcl.quote(enter(kind, target)), "local." + name(kind), false);
  }

  @Override
  public Content links(String kind, List<? extends Ref<?>> targets) {
    List<String> keys = targets.stream().map(target -> enter(kind, target)).toList();
    return keys.isEmpty()
        ? Absent.ABSENT
        : new Lookup(Arguments.literal(keys), "local." + name(kind), true);
  }

  /** The expression for one ID. */
  String idOf(String kind, Ref<?> target) {
    return "local." + name(kind) + "[" + Hcl.quote(enter(kind, target)) + "]";
  }

  @Override
  public Content linkToId(String kind, String azureId) {
    Optional<Ref<?>> declared = Ref.tryParseId(azureId).filter(id -> topology.find(id).isPresent());
    if (declared.isPresent()) {
      return link(kind, topology.find(declared.get()).orElseThrow().id());
    }
    sources(kind).entries().put(azureId, Hcl.quote(azureId));
    return new Lookup(Hcl.quote(azureId), "local." + name(kind), false);
  }

  private String enter(String kind, Ref<?> target) {
    Sources sources = sources(kind);
    String key = GeneratedAddresses.key(target);
    Ref<?> declared = target.type().isInline() ? target.parent().orElse(target) : target;
    TerraformAddress address =
        topology.find(declared).flatMap(GeneratedAddresses.IN_ROOT::of).orElse(null);
    if (address == null) {
      // With its subscription in the key, it cannot collide with a namesake in another one.
      key = Names.fold(target.text());
      sources.entries().putIfAbsent(key, existingId(target));
    } else if (declared.equals(target)) {
      sources.blocks().add(address.resource().toString());
    } else {
      String path =
          Hcl.quote(
              target.type().azureType().substring(declared.type().azureType().length())
                  + "/"
                  + target.name());
      sources.entries().put(key, "\"${" + address + ".id}" + path.substring(1));
    }
    return key;
  }

  private String existingId(Ref<?> target) {
    if (target.subscription().isPresent()) {
      return Hcl.quote(target.text());
    }
    needsSubscription = true;
    String scope = "/subscriptions/" + OWN_SUBSCRIPTION;
    String rest = target.withSubscription(OWN_SUBSCRIPTION).text().substring(scope.length());
    return "\"/subscriptions/${data.azurerm_client_config.topology.subscription_id}"
        + Hcl.quote(rest).substring(1);
  }

  private Sources sources(String kind) {
    return maps.computeIfAbsent(
        name(kind), unused -> new Sources(new TreeSet<>(), new TreeMap<>()));
  }

  private static String name(String kind) {
    return "topology_" + kind + "_ids";
  }

  void write(HclWriter hcl) {
    if (needsSubscription) {
      hcl.gap().comment("What exists elsewhere and states no subscription is in the provider's.");
      hcl.line("data \"azurerm_client_config\" \"topology\" {}");
    }
    if (!maps.isEmpty()) {
      hcl.gap().comment("IDs by key. A literal ID does not follow its resource's removal.");
      hcl.open("locals {");
      maps.forEach((name, sources) -> write(name, sources, hcl));
      hcl.close("}");
    }
  }

  private static void write(String name, Sources sources, HclWriter hcl) {
    if (sources.blocks().size() == 1 && sources.entries().isEmpty()) {
      hcl.attribute(name, idsOf(sources.blocks().iterator().next()));
      return;
    }
    boolean merged = !sources.blocks().isEmpty();
    if (merged) {
      hcl.open(name + " = merge(");
      sources.blocks().forEach(block -> hcl.line(idsOf(block) + ","));
    }
    if (!sources.entries().isEmpty()) {
      hcl.open(merged ? "{" : name + " = {");
      sources.entries().forEach((key, id) -> hcl.attribute(Hcl.quote(key), id));
      hcl.close(merged ? "}," : "}");
    }
    if (merged) {
      hcl.close(")");
    }
  }
}
