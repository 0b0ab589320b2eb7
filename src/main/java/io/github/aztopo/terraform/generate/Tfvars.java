package io.github.aztopo.terraform.generate;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Multimap;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.terraform.generate.Destination.Language;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.text.Holes;
import io.github.aztopo.value.Json;
import io.github.aztopo.value.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The associations as Terraform variables, for a block that the user writes. */
final class Tfvars {
  private static final String VM_VIEW = "vm_to_load_balancers";
  private static final String NIC_VIEW = "nic_to_pools";

  /** The others are left out when empty, as Terraform warns of each that is not declared. */
  private static final ImmutableSet<AssociationKind> ALWAYS_WRITTEN =
      ImmutableSet.of(AssociationKind.POOL, AssociationKind.NAT_RULE);

  private final Associations associations;
  private final Topology topology;
  private final Previous previous;
  private final JsonGenerator json;

  private Tfvars(Associations associations, Previous previous, JsonGenerator json) {
    this.associations = associations;
    this.topology = associations.topology();
    this.previous = previous;
    this.json = json;
  }

  static HclWithNotes write(Associations associations, OwnAddresses own, FileOptions options) {
    Topology topology = associations.topology();
    Optional<List<Entry>> inFile =
        options
            .destination()
            .flatMap(file -> file.earlierJson(Language.VARIABLES, Tfvars::entriesIn));
    Map<TerraformAddress, Entry> last = new LinkedHashMap<>();
    inFile.orElse(List.of()).forEach(entry -> last.put(entry.address(), entry));
    // With no file to go by, a state still tells what one held.
    if (inFile.isEmpty()) {
      options.state().get().orElse(topology).associations().stream()
          .filter(held -> held.azureId().isPresent() && own.include(held.origin()))
          .flatMap(held -> Entry.ofKey(AssociationKind.of(held), held.key()).stream())
          .forEach(entry -> last.put(entry.address(), entry));
    }
    SingleEnvironment guard =
        new SingleEnvironment(
            List.copyOf(last.values()), topology, associations, options.consent());
    Set<Association> derived = Set.copyOf(associations.all());
    for (Association held : topology.associations()) {
      if (!derived.contains(held)
          && own.include(held.origin())
          && guard.previous.hasBothEnds(held)) {
        guard.removals.noLongerDerived(held);
      }
    }
    return new HclWithNotes(
        Json.write(json -> new Tfvars(associations, guard.previous, json).write()), guard.notes());
  }

  private static List<Entry> entriesIn(Node root) {
    List<Entry> entries = new ArrayList<>();
    List<String> variables = new ArrayList<>(List.of(VM_VIEW, NIC_VIEW));
    for (AssociationKind kind : AssociationKind.values()) {
      variables.add(variable(kind));
      List<String> fields = fields(kind);
      root.find(variable(kind))
          .map(Node::entries)
          .ifPresent(
              rows ->
                  rows.forEach(
                      (key, row) -> {
                        row.only(fields);
                        entries.add(Entry.ofKey(kind, key).orElseThrow(() -> row.error("No key.")));
                      }));
    }
    root.only(variables);
    return entries;
  }

  private static String variable(AssociationKind kind) {
    return kind.targetField + "_associations";
  }

  private static List<String> fields(AssociationKind kind) {
    Stream<String> ofEnds =
        Stream.of("nic", kind.targetField)
            .flatMap(end -> Stream.of(end, end + "_resource_group", end + "_key", end + "_id"));
    return Stream.concat(
            Stream.of("vm", "ip_configuration", "load_balancer", "app_gateway"), ofEnds)
        .toList();
  }

  private void write() throws IOException {
    json.writeStartObject();
    for (AssociationKind kind : AssociationKind.values()) {
      Map<String, Association> byKey = new LinkedHashMap<>();
      kind.among(associations.all()).forEach(one -> byKey.putIfAbsent(previous.keyOf(one), one));
      if (!byKey.isEmpty() || ALWAYS_WRITTEN.contains(kind)) {
        json.writeObjectFieldStart(variable(kind));
        for (Map.Entry<String, Association> one : byKey.entrySet()) {
          entry(one.getKey(), one.getValue(), kind);
        }
        json.writeEndObject();
      }
    }
    view(VM_VIEW, associations.vmToLoadBalancer());
    view(NIC_VIEW, associations.nicToPool());
    json.writeEndObject();
  }

  private void entry(String key, Association association, AssociationKind kind) throws IOException {
    List<Vm> vms = topology.vmsOf(association.nic());
    json.writeObjectFieldStart(key);
    name("vm", vms.size() == 1 ? Optional.of(vms.get(0).name()) : Optional.empty());
    end("nic", association.nic());
    if (!kind.joinsWholeNic()) {
      name("ip_configuration", Optional.of(association.ipConfiguration().name()));
      name(
          kind == AssociationKind.APP_GATEWAY_POOL ? "app_gateway" : "load_balancer",
          association.target().parent().map(Ref::name));
    }
    end(kind.targetField, association.target());
    json.writeEndObject();
  }

  private void end(String field, Ref<?> id) throws IOException {
    Optional<TerraformAddress> address =
        TerraformAddress.in(topology.originOf(AssociationKind.endOf(id)));
    name(field, Optional.of(id.name()));
    name(field + "_resource_group", id.resourceGroup());
    name(field + "_key", address.flatMap(TerraformAddress::key));
    name(field + "_id", id.azureId());
  }

  /** Only Terraform knows a name with a generated part, so that is null too. */
  private void name(String field, Optional<String> value) throws IOException {
    json.writeStringField(field, value.filter(text -> !Holes.in(text)).orElse(null));
  }

  private <K extends Ref<?>> void view(String name, Multimap<K, ? extends Ref<?>> view)
      throws IOException {
    json.writeObjectFieldStart(name);
    for (K key : view.keySet()) {
      json.writeArrayFieldStart(Holes.display(topology.displayName(key)));
      for (Ref<?> value : view.get(key)) {
        json.writeString(Holes.display(topology.displayName(value)));
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }
}
