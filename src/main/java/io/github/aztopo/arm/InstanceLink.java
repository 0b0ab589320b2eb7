package io.github.aztopo.arm;

import io.github.aztopo.model.AzureId;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.value.Fields;
import java.util.ArrayList;
import java.util.List;

/**
 * That some instance of a scale set has an IP configuration with a link to a subnet, a pool or the
 * like. Instances are not told apart.
 */
public record InstanceLink(
    Ref<ScaleSet> scaleSet, String nic, String ipConfiguration, Ref<?> target) {
  static final String INSTANCE = "microsoft.compute/virtualmachinescalesets/virtualmachines";
  static final String NIC = INSTANCE + "/networkinterfaces";

  /** Whether this is the ID of an instance's IP configuration. */
  static boolean isInstance(String id) {
    return Bodies.typeOf(id).equals(NIC + "/ipconfigurations");
  }

  static InstanceLink of(Fields configuration, Ref<?> target) {
    AzureId id = AzureId.tryParse(Bodies.idOf(configuration)).orElseThrow();
    return new InstanceLink(
        scaleSet(configuration, id), id.parent().orElseThrow().name(), id.name(), target);
  }

  /** The links that an instance's NIC lists. */
  static List<InstanceLink> ofNic(Fields nic) {
    AzureId id = AzureId.tryParse(Bodies.idOf(nic)).orElseThrow();
    Ref<ScaleSet> scaleSet = scaleSet(nic, id);
    List<InstanceLink> links = new ArrayList<>();
    for (Fields configuration : nic.objects("ipConfigurations")) {
      String name = configuration.required("name", configuration::name).orElseThrow();
      List<Ref<?>> targets = new ArrayList<>();
      configuration.link("subnet", ResourceType.SUBNET).ifPresent(targets::add);
      Memberships.ON_A_NIC.forEach((path, type) -> targets.addAll(configuration.links(path, type)));
      nic.link("networkSecurityGroup", ResourceType.SECURITY_GROUP).ifPresent(targets::add);
      targets.forEach(target -> links.add(new InstanceLink(scaleSet, id.name(), name, target)));
    }
    return links;
  }

  /** The scale set that an instance, or a part of one, lies in. */
  static Ref<ScaleSet> scaleSet(Fields place, AzureId part) {
    AzureId id = part;
    while (id.type().startsWith(INSTANCE)) {
      id = id.parent().orElseThrow();
    }
    try {
      return Ref.parse(ResourceType.SCALE_SET, id.toString());
    } catch (InputException e) {
      throw place.error(e.getMessage());
    }
  }
}
