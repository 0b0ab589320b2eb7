package io.github.aztopo.terraform.azurerm;

import io.github.aztopo.model.Association;
import io.github.aztopo.terraform.syntax.AssociationKind;
import java.util.stream.Stream;

/** The arguments of the resources that hold an {@link Association}. */
public final class AssociationArguments {
  /** Holds the ID of the NIC. */
  public static final String NIC_ARGUMENT = "network_interface_id";

  /** Holds the name of the IP configuration. */
  public static final String IP_CONFIGURATION_ARGUMENT = "ip_configuration_name";

  private AssociationArguments() {}

  static Stream<String> paths(AssociationKind kind) {
    return Stream.of("id", NIC_ARGUMENT, IP_CONFIGURATION_ARGUMENT, kind.targetArgument);
  }

  /** The arguments of the instance that holds an association. */
  public static Arguments write(Association association, Arguments.Ids ids) {
    AssociationKind kind = AssociationKind.of(association);
    Arguments arguments = new Arguments().put(NIC_ARGUMENT, ids.link("nic", association.nic()));
    if (!kind.joinsWholeNic()) {
      arguments.set(IP_CONFIGURATION_ARGUMENT, association.ipConfiguration().name());
    }
    return arguments.put(kind.targetArgument, ids.link(kind.targetField, association.target()));
  }
}
