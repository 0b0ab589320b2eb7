package io.github.aztopo.terraform.read;

import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModuleCall;
import io.github.aztopo.value.Node;
import java.util.Optional;

/**
 * One instance of a resource or data source, before it is turned into the model.
 *
 * @param origin its address and where it was read
 * @param type such as {@code azurerm_lb}
 * @param data whether it is a data source
 * @param key its {@code for_each} key
 * @param attributes its arguments and what the provider computed. Nested blocks are lists of maps.
 */
public record Instance(
    Origin origin, String type, boolean data, Optional<String> key, Node attributes) {

  /**
   * The instance at an address. One without a key of its own takes that of the nearest {@code
   * for_each} module around it, since a module for each VM is as common as a resource for each.
   */
  public static Instance at(
      TerraformAddress address, Origin place, Optional<String> provider, Node attributes) {
    Optional<String> key = address.key();
    for (ModuleCall call : address.module().calls().reverse()) {
      if (key.isEmpty() && call.index().orElse(null) instanceof TerraformAddress.Key moduleKey) {
        key = Optional.of(moduleKey.value());
      }
    }
    return new Instance(
        new Origin(Optional.of(address.toString()), place.file(), place.line(), provider),
        address.type(),
        address.mode() == TerraformAddress.Mode.DATA,
        key,
        attributes);
  }
}
