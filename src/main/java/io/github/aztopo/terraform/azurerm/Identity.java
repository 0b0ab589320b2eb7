package io.github.aztopo.terraform.azurerm;

import io.github.aztopo.model.Ref;
import java.util.List;

/**
 * The arguments that, with {@code name}, say which resource an instance is.
 *
 * @param parentId the argument that holds its parent's ID, or empty text
 * @param parentName the argument that holds its parent's name, or empty text
 * @param inGroup whether it takes {@code resource_group_name}
 */
public record Identity(String parentId, String parentName, boolean inGroup) {
  /** The argument that names a resource group. */
  public static final String GROUP = "resource_group_name";

  static final Identity IN_GROUP = new Identity("", "", true);

  static Identity ofParentId(String argument) {
    return new Identity(argument, "", false);
  }

  static Identity ofParentName(String argument) {
    return new Identity("", argument, true);
  }

  /** Those that make up the ID, from the outermost to {@code name}. */
  public List<String> arguments() {
    if (!parentId.isEmpty()) {
      return List.of(parentId, "name");
    }
    return parentName.isEmpty() ? List.of(GROUP, "name") : List.of(GROUP, parentName, "name");
  }

  void write(Ref<?> id, Arguments written, Arguments.Ids ids) {
    if (!parentId.isEmpty()) {
      Ref<?> parent = id.parent().orElseThrow();
      written.put(parentId, ids.link(Block.idMap(parent.type()), parent));
    }
    if (inGroup) {
      written.set(GROUP, id.resourceGroup().orElseThrow());
    }
    if (!parentName.isEmpty()) {
      written.set(parentName, id.parent().orElseThrow().name());
    }
  }
}
