package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.plumbing.ModelAccess.model;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.AzureId;
import io.github.aztopo.model.External;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.IdCache;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Gathers the bodies of Azure resources into a topology, and settles which is believed where they
 * overlap. Not thread-safe.
 */
public final class ArmDecoder {
  private final Topology.Builder topology = Topology.builder();
  private final IdCache ids = new IdCache();
  private final ArmDialect responses = new ArmDialect(ids, this::warn, false, Optional.empty());
  private final ArmDialect requests = new ArmDialect(ids, this::warn, true, Optional.empty());
  private final Map<Ref<?>, Definition> givenAlone = new LinkedHashMap<>();
  private final ServiceFolding services = new ServiceFolding();
  private final ScaleSetFolding scaleSets = new ScaleSetFolding();

  /** A decoder that has seen nothing yet. */
  public ArmDecoder() {}

  /** Whether a type such as {@code Microsoft.Network/loadBalancers} has a place in the model. */
  public static boolean isModelled(String azureType) {
    return Bodies.modelType(azureType).isPresent();
  }

  /** Keeps the fields that are read of a request, at any depth and in any letter case. */
  public static Node.Filter fieldsOf(String azureType) {
    return Bodies.modelType(azureType).map(Bodies::fieldsOf).orElse(field -> null);
  }

  /** Records a warning about the input. */
  public void warn(String warning) {
    model().warn(topology, warning);
  }

  /** Counts resources of a type that is not modelled. */
  public void skip(String type, int count) {
    model().skip(topology, type, count);
  }

  /** The fields of an object that Azure returned. */
  public Fields response(Node object) {
    return new Fields(object, responses);
  }

  /**
   * Adds a resource as Azure {@linkplain #response returned} it.
   *
   * @throws InputException if it is not whole, or differs from another copy of it
   */
  public void addResponse(Fields body) {
    Optional<Ref<?>> id = ids.tryParse(Bodies.idOf(body));
    if (id.isEmpty()) {
      passOver(body);
      return;
    }
    if (!isWhole(id.get(), body)) {
      takeSummary(id.get(), body);
    }
    Definition definition = Bodies.read(id.get(), body);
    Definition first = givenAlone.putIfAbsent(id.get(), definition);
    if (first == null && id.get().type() == VM) {
      body.link("virtualMachineScaleSet", SCALE_SET).ifPresent(scaleSets::addFlexibleVm);
    }
    if (id.get().type() == NIC) {
      services.addNic(id.get(), body);
      // Without its VM, which wins if it is given, the NIC would pass for a spare one.
      body.apart()
          .text("virtualMachine.id")
          .flatMap(Ref::tryParseId)
          .filter(owner -> owner.type() == VM)
          .ifPresent(owner -> topology.add(new External(owner, Optional.of(body.origin()))));
    }
    if (first != null && !first.equals(definition)) {
      throw body.error(
          "The "
              + id.get().type()
              + " "
              + id.get()
              + " is also at "
              + first.resource().origin().orElseThrow()
              + ", and the two differ. Leave out the stale one.");
    }
  }

  /**
   * Adds a resource as it would be sent to Azure, in place of any earlier request for it. Its
   * inline children need no IDs, what it leaves out has Azure's default, and any part may be
   * unknown.
   *
   * @throws InputException if it cannot be read
   */
  public void addRequest(String id, Node body) {
    Optional<Ref<?>> known = body.placing(() -> ids.tryParse(id));
    String type = Bodies.typeOf(id);
    if (known.isPresent()) {
      givenAlone.put(known.get(), Bodies.read(known.get(), requests.fields(id, body)));
    } else if (type.isEmpty() || isModelled(type)) {
      throw body.error("This resource has no well-formed ID. Check its name.");
    } else {
      skip(type, 1);
    }
  }

  /** Adds a resource whose ID is unknown, for that reason. */
  public void addUnplaced(String azureType, Origin origin, String reason) {
    Optional<ResourceType<?>> type = Bodies.modelType(azureType);
    if (type.isPresent()) {
      topology.add(new Unplaced(type, Optional.empty(), Optional.empty(), origin, reason));
    } else {
      skip(Names.fold(azureType), 1);
    }
  }

  private static boolean isWhole(Ref<?> id, Fields body) {
    List<String> details = Bodies.tableOf(id, body).details();
    Node properties = body.peek("properties");
    boolean empty = properties != null && properties.isMap() && properties.entries().isEmpty();
    if (properties != null && (!empty || id.type() == SECURITY_GROUP)) {
      return true;
    }
    if (body.has("ResourceGroupName")) {
      throw body.error(
          "This is a PowerShell object, whose fields are not Azure's. Export with \"az graph query\", or with Search-AzGraph and ConvertTo-Json -Depth 100.");
    }
    return details.stream().anyMatch(field -> body.peek(field) != null);
  }

  /** Of a security group a summary lacks only the rules. Of any other type it tells too little. */
  private void takeSummary(Ref<?> id, Fields body) {
    String problem =
        "The "
            + id.type()
            + " "
            + id
            + " is listed without its properties, as by \"az resource list\". Export it whole, with \"az graph query\" and no projection.";
    if (id.type() != SECURITY_GROUP) {
      throw body.error(problem);
    }
    topology.add(
        new Unplaced(
            Optional.of(SECURITY_RULE), Optional.empty(), Optional.of(id), body.origin(), problem));
  }

  private void passOver(Fields body) {
    AzureId id = AzureId.tryParse(Bodies.idOf(body)).orElse(null);
    if (id == null || isModelled(id.type())) {
      throw body.error("This is not a well-formed Azure ID. Export the resource again.");
    }
    if (id.type().equals(InstanceLink.NIC)) {
      scaleSets.addNic(body);
    } else if (id.type().equals(InstanceLink.INSTANCE)) {
      scaleSets.addInstance(InstanceLink.scaleSet(body, id), body.origin());
    } else {
      skip(id.type(), 1);
    }
  }

  /**
   * The topology.
   *
   * @throws InputException if its resources contradict each other
   */
  public Topology build() {
    services.fold(givenAlone);
    List<Definition> believed = new ArrayList<>();
    givenAlone.values().forEach(definition -> flatten(definition, believed));
    for (Definition definition : scaleSets.fold(believed)) {
      topology.add(definition.resource());
      definition.unplaced().forEach(topology::add);
      for (Association association : definition.associations()) {
        // Azure stores an association on the NIC; a pool's list is a copy, and may be older.
        if (definition.resource() instanceof Nic || !givenAlone.containsKey(association.nic())) {
          topology.add(association);
        }
      }
    }
    return topology.build();
  }

  /** A child that is given on its own beats its parent's copy, which may be stale. */
  private void flatten(Definition definition, List<Definition> believed) {
    believed.add(definition);
    for (Definition child : definition.children()) {
      if (!givenAlone.containsKey(child.resource().id())) {
        flatten(child, believed);
      }
    }
  }
}
