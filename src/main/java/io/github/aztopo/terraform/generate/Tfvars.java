package io.github.aztopo.terraform.generate;

import com.fasterxml.jackson.core.JsonGenerator;
import com.google.common.collect.Multimap;
import io.github.aztopo.mapping.Associations;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** The text of {@link AssociationsFile#tfvars}. */
final class Tfvars {
  private final Associations associations;
  private final Topology topology;
  private final JsonGenerator json;

  private Tfvars(Associations associations, JsonGenerator json) {
    this.associations = associations;
    this.topology = associations.topology();
    this.json = json;
  }

  static String json(Associations associations) {
    return Json.write(json -> new Tfvars(associations, json).write());
  }

  private void write() throws IOException {
    json.writeStartObject();
    for (AssociationKind kind : AssociationKind.values()) {
      json.writeObjectFieldStart(kind.targetField + "_associations");
      for (Association association : kind.among(associations.all())) {
        entry(association, kind);
      }
      json.writeEndObject();
    }
    view("vm_to_load_balancers", associations.vmToLoadBalancer());
    view("nic_to_pools", associations.nicToPool());
    json.writeEndObject();
  }

  private void entry(Association association, AssociationKind kind) throws IOException {
    List<Vm> vms = topology.vmsOf(association.nic());
    json.writeObjectFieldStart(association.key());
    json.writeStringField("vm", vms.size() == 1 ? vms.get(0).name() : null);
    end("nic", association.nic());
    json.writeStringField("ip_configuration", association.ipConfiguration().name());
    json.writeStringField("load_balancer", association.loadBalancer().name());
    end(kind.targetField, association.target());
    json.writeEndObject();
  }

  private void end(String field, Ref<?> id) throws IOException {
    Optional<TerraformAddress> address = TerraformAddress.in(topology.originOf(id));
    json.writeStringField(field, id.name());
    json.writeStringField(field + "_resource_group", id.resourceGroup().orElse(null));
    json.writeStringField(field + "_key", address.flatMap(TerraformAddress::key).orElse(null));
    json.writeStringField(field + "_id", id.azureId().orElse(null));
  }

  private <K extends Ref<?>> void view(String name, Multimap<K, ? extends Ref<?>> view)
      throws IOException {
    json.writeObjectFieldStart(name);
    for (K key : view.keySet()) {
      json.writeArrayFieldStart(topology.displayName(key));
      for (Ref<?> value : view.get(key)) {
        json.writeString(topology.displayName(value));
      }
      json.writeEndArray();
    }
    json.writeEndObject();
  }
}
