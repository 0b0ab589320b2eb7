package io.github.aztopo.terraform.read;

import io.github.aztopo.arm.ArmDialect;
import io.github.aztopo.arm.Bodies;
import io.github.aztopo.arm.Definition;
import io.github.aztopo.model.External;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.IdCache;
import java.util.Optional;

/** Decodes one instance of an azapi resource through the tables of Azure's own names. */
record AzapiInstance(Instance instance, TopologyDecoder decoder, Inventory inventory, IdCache ids) {
  void decode() {
    String azureType = Azapi.azureType(argument("type").orElse(""));
    Optional<ResourceType<?>> type = Bodies.modelType(azureType);
    if (type.isEmpty()) {
      boolean told = !azureType.isEmpty() && !Holes.in(azureType);
      decoder.passOver(told ? Names.fold(azureType) : instance.type(), instance.data(), 1);
      return;
    }
    Optional<String> idText =
        argument("id")
            .filter(id -> id.startsWith("/"))
            .or(() -> Azapi.id(IdCache.NO_SUBSCRIPTION, this::argument))
            .filter(id -> !Holes.in(id) || ids.names(id, type.get()));
    if (idText.isEmpty()) {
      setAside(type.get());
      return;
    }
    Ref<?> id = ids.parse(type.get(), idText.get());
    ArmDialect dialect = new ArmDialect(ids, decoder::warn, true, Optional.of(instance.origin()));
    Fields body = dialect.fields(idText.get(), Azapi.request(instance.attributes()));
    if (instance.data()) {
      decoder.notes().add(new External(id, Optional.of(instance.origin())));
    } else if (instance.type().equals(Azapi.UPDATE)) {
      update(id, body);
    } else {
      Definition definition = Bodies.read(id, body);
      inventory.declare(definition.resource().toBuilder().key(instance.key()).build());
      addParts(definition);
    }
  }

  private void addParts(Definition definition) {
    definition.associations().forEach(decoder.notes()::add);
    definition.unplaced().forEach(decoder.notes()::add);
    for (Definition child : definition.children()) {
      inventory.addCopy(child.resource());
      addParts(child);
    }
  }

  /** azapi merges the body into what is there, and the items of a list by name. */
  private void update(Ref<?> id, Fields body) {
    inventory.change(id, instance.origin(), resource -> patch(resource, body));
    Bodies.addMemberships(id, body, decoder.notes());
    Bodies.forEachChild(id, body, child -> update(child.owner(), child), decoder.notes()::add);
  }

  private Resource patch(Resource resource, Fields body) {
    try {
      return Bodies.patch(resource, body);
    } catch (InputException e) {
      throw TopologyDecoder.placed(e, instance.origin());
    }
  }

  private void setAside(ResourceType<?> type) {
    Optional<String> name = argument("name");
    boolean byId = !instance.attributes().at("resource_id").isNull() && name.isEmpty();
    decoder.setAside(
        instance,
        Optional.of(type),
        name,
        argument("parent_id").flatMap(ids::tryParse),
        byId ? "resource_id" : name.isEmpty() ? "name" : "parent_id");
  }

  private Optional<String> argument(String name) {
    return Optional.of(instance.attributes().at(name).textOrEmpty()).filter(it -> !it.isEmpty());
  }
}
