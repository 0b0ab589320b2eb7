package io.github.aztopo.arm.template;

import io.github.aztopo.arm.ArmDecoder;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Node;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Walks a deployment and those nested in it, and gives the decoder the requests that they send. */
final class Requests {
  private final ArmDecoder decoder = new ArmDecoder();
  private final Map<String, ResourceInstance> lastById = new LinkedHashMap<>();
  private final Set<String> unread = new HashSet<>();

  private Requests() {}

  static Topology read(Deployment main) {
    Requests requests = new Requests();
    requests.visitAll(main.resources().declarations(), Optional.empty());
    requests.lastById.values().forEach(requests::send);
    return requests.decoder.build();
  }

  /** Takes the reason, if there is one, why these resources may or may not be deployed. */
  private void visitAll(List<Declaration> declarations, Optional<String> doubt) {
    for (Declaration declaration : declarations) {
      if (!declaration.isExisting()) {
        visit(declaration, doubt);
      } else {
        Attempts.optional(declaration::instances)
            .orElse(List.of())
            .forEach(resource -> visitAll(resource.children(), doubt));
      }
    }
  }

  private void visit(Declaration declaration, Optional<String> doubt) {
    String type;
    try {
      type = declaration.type();
    } catch (UnknownException e) {
      addAnything(
          declaration.json().origin(), "The type of this resource is not known. " + e.reason());
      return;
    }
    if (!matters(declaration, type)) {
      decoder.skip(Names.fold(type), Attempts.optional(() -> deployedCount(declaration)).orElse(1));
      return;
    }
    List<ResourceInstance> instances;
    try {
      instances = declaration.instances();
    } catch (UnknownException e) {
      visit(
          declaration.anyInstance(e),
          type,
          doubt.or(() -> Optional.of("How many of it are deployed is not known. " + e.reason())));
      return;
    }
    instances.forEach(resource -> visit(resource, type, doubt));
  }

  private static boolean matters(Declaration declaration, String type) {
    return ArmDecoder.isModelled(type)
        || declaration.isDeployment()
        || Keys.find(declaration.json(), "resources").isPresent();
  }

  private static int deployedCount(Declaration declaration) {
    return (int) declaration.instances().stream().filter(ResourceInstance::isDeployed).count();
  }

  private void visit(ResourceInstance resource, String type, Optional<String> doubt) {
    if (!ArmDecoder.isModelled(type) && !resource.declaration().isDeployment()) {
      decoder.skip(Names.fold(type), Attempts.optional(resource::isDeployed).orElse(true) ? 1 : 0);
    } else {
      try {
        if (resource.isDeployed()) {
          deploy(resource, type, doubt);
        }
      } catch (UnknownException e) {
        deploy(
            resource,
            type,
            doubt.or(() -> Optional.of("Whether it is deployed is not known. " + e.reason())));
      }
    }
    visitAll(resource.children(), doubt);
  }

  private void deploy(ResourceInstance resource, String type, Optional<String> doubt) {
    Origin origin = resource.json().origin();
    if (resource.declaration().isDeployment()) {
      enter(resource, doubt);
    } else if (doubt.isPresent()) {
      decoder.addUnplaced(type, origin, doubt.get());
    } else {
      try {
        lastById.merge(
            Names.fold(resource.id()),
            resource,
            (first, second) -> DeploymentOrder.waitsFor(first, second) ? first : second);
      } catch (UnknownException e) {
        decoder.addUnplaced(type, origin, "Its name is not known. " + e.reason());
      }
    }
  }

  private void enter(ResourceInstance deployment, Optional<String> doubt) {
    Origin origin = deployment.json().origin();
    try {
      visitAll(deployment.nested().resources().declarations(), doubt);
    } catch (UnknownException e) {
      addAnything(origin, "What this deployment holds is not known. " + e.reason());
    } catch (LimitException e) {
      throw e;
    } catch (InputException e) {
      if (doubt.isEmpty()) {
        throw e;
      }
      // It may never be deployed, and then its fault is none.
      addAnything(origin, doubt.get());
    }
  }

  private void addAnything(Origin origin, String reason) {
    if (!unread.add(origin + ": " + reason)) {
      return;
    }
    decoder.warn(origin + ": " + reason);
    for (ResourceType<?> type : ResourceType.values()) {
      if (!type.isInline()) {
        decoder.addUnplaced(type.azureType(), origin, reason);
      }
    }
  }

  private void send(ResourceInstance resource) {
    String type = resource.declaration().type();
    Node body = JsonValues.toTree(resource.body(), ArmDecoder.fieldsOf(type), resource.place());
    if (body.isUnknown()) {
      decoder.addUnplaced(type, body.origin(), body.cause());
    } else {
      decoder.addRequest(resource.id(), body);
    }
  }
}
