package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.syntax.Argument;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.model.InputException;
import io.github.aztopo.terraform.azurerm.Azurerm;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;

/** Holds the arguments of a modelled resource to azurerm's schema. */
final class ArgumentCheck {
  private static final int OLDEST_SUPPORTED = 3;

  private final Configuration configuration;
  private final Set<Block> checked = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> reported = new HashSet<>();

  ArgumentCheck(Configuration configuration) {
    this.configuration = configuration;
  }

  /**
   * Warns once of each argument that the schema lacks. It is no error, as a later release of
   * azurerm may have added it. Before azurerm 3, such an argument may have meant what aztopo would
   * then miss.
   */
  void check(ResourceInstance instance) {
    int version = configuration.azurermVersion();
    if (checked.add(instance.block)
        && instance.schema != null
        && (version == ProviderSchema.MAJOR_VERSION || version < OLDEST_SUPPORTED)) {
      check(instance.body(), instance.path, instance.schema);
    }
  }

  /**
   * Refuses a type that only azurerm 2 has, and without which the network would be wrong. Warns of
   * one that azurerm lacks, as a misspelt one would be passed over unseen.
   */
  void checkType(Block block) {
    String type = block.labels().get(0);
    if (type.equals("azurerm_traffic_manager_endpoint")) {
      throw unsupported(block.place(), type);
    }
    if (type.startsWith("azurerm_")
        && block.type().equals("resource")
        && configuration.azurermVersion() == ProviderSchema.MAJOR_VERSION
        && !Azurerm.isModelled(type)
        && reported.add(type)
        && ProviderSchema.of(type) == null) {
      String suggestion = configuration.suggest(type, Azurerm::types);
      configuration.warnings.add(
          block.place()
              + ": azurerm "
              + ProviderSchema.VERSION
              + " has no resource type "
              + type
              + "."
              + (suggestion.endsWith("?") ? suggestion : ""));
    }
  }

  private void check(Body body, String path, ProviderSchema schema) {
    for (Argument argument : body.arguments()) {
      checkName(argument.name(), argument.place(), path, schema);
    }
    for (Block nested : body.blocks()) {
      String name = BlockObject.attributeName(nested);
      checkName(name, nested.place(), path, schema);
      ProviderSchema.Member member = schema.member(name);
      ProviderSchema inner = member == null ? null : member.nested();
      if (inner != null && Azurerm.arguments(path).contains(name)) {
        BlockObject.contentOf(nested)
            .ifPresent(
                content -> check(BlockObject.bodyOf(content, inner), path + "." + name, inner));
      }
    }
  }

  private void checkName(String name, Place place, String path, ProviderSchema schema) {
    if (schema.member(name) != null
        || BlockObject.isMetaArgument(name)
        || !reported.add(path + "." + name)) {
      return;
    }
    if (configuration.azurermVersion() >= OLDEST_SUPPORTED) {
      configuration.warnings.add(
          place
              + ": "
              + path
              + " has no argument "
              + name
              + " in azurerm "
              + ProviderSchema.VERSION
              + "."
              + configuration.suggest(name, schema.members()::keySet));
    } else if (!name.equals("resource_group_name") && !Azurerm.arguments(path).contains(name)) {
      throw unsupported(place, name);
    }
  }

  private static InputException unsupported(Place place, String name) {
    return place.error(
        "azurerm 2 is not supported, and "
            + name
            + " is gone from later versions. Upgrade the configuration to azurerm 3 or newer.");
  }
}
