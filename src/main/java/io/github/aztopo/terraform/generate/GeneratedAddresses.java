package io.github.aztopo.terraform.generate;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Sku;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.azurerm.LinkResource;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.text.Names;
import java.util.Optional;

/**
 * Where a generated configuration in this module declares things. Addresses end up in users' state,
 * where a change would destroy the resource, so their form never changes.
 */
public record GeneratedAddresses(ModulePath module) {
  public static final GeneratedAddresses IN_ROOT = new GeneratedAddresses(ModulePath.ROOT);

  /** The whole path, so that a namesake in another resource group cannot change it. */
  public static String key(Ref<?> id) {
    return Names.fold(id.toString());
  }

  /** Empty for what the configuration does not declare on its own. */
  public Optional<TerraformAddress> of(Resource resource) {
    return Azurerm.typeOf(resource)
        .filter(unused -> !resource.external())
        .map(type -> TerraformAddress.keyed(module, type, name(resource), key(resource.id())));
  }

  public TerraformAddress of(Association association) {
    return TerraformAddress.keyed(
        module, AssociationKind.of(association).resourceType, "this", association.key());
  }

  /** The instance that makes one link of a resource. */
  public TerraformAddress of(LinkResource<?> link, Ref<?> subject, Ref<?> target) {
    String key = link.repeats() ? key(subject) + "|" + key(target) : key(subject);
    return TerraformAddress.keyed(module, link.name(), "this", key);
  }

  /** Other load balancers refer to a gateway, and a block cannot refer to its own instances. */
  private static String name(Resource resource) {
    return resource instanceof LoadBalancer lb && lb.sku() == Sku.GATEWAY ? "gateway" : "this";
  }
}
