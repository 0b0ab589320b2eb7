package io.github.aztopo.terraform.read;

import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * Folds the instances that declare one network control or service, such as a security rule or a
 * firewall. Mappings and load balancers do not need those, so a repeat is no reason to refuse the
 * whole input, as it is for a VM or a pool.
 */
final class Repeats {
  private Repeats() {}

  /** The resources, with each control or service once. What its instances differ in is unknown. */
  static List<Resource> fold(List<Resource> resources, Consumer<String> warnings) {
    List<Resource> folded = new ArrayList<>(resources.size());
    ListMultimap<Ref<?>, Resource> byId =
        MultimapBuilder.linkedHashKeys().arrayListValues().build();
    for (Resource resource : resources) {
      if (resource.external() || !isControlOrService(resource.id().type())) {
        folded.add(resource);
      } else {
        byId.put(resource.id(), resource);
      }
    }
    for (Ref<?> id : byId.keySet()) {
      List<Resource> instances = byId.get(id);
      if (instances.size() > 1) {
        warnings.accept(warning(id, instances));
      }
      folded.add(instances.stream().reduce((a, b) -> agreed(id.type(), a, b)).orElseThrow());
    }
    return folded;
  }

  /** These types are declared last, from the security group on. */
  private static boolean isControlOrService(ResourceType<?> type) {
    return type.compareTo(ResourceType.SECURITY_GROUP) >= 0;
  }

  private static <T extends Resource> T agreed(ResourceType<T> type, Resource one, Resource other) {
    T agreed = type.javaType().cast(one);
    T second = type.javaType().cast(other);
    for (Attribute<? super T, ?> attribute : type.attributes()) {
      if (!attribute.isKnown(second)
          || !attribute.elements(agreed).equals(attribute.elements(second))) {
        agreed = attribute.hide(agreed);
      }
    }
    return agreed;
  }

  private static String warning(Ref<?> id, List<Resource> instances) {
    return "The "
        + id.type()
        + " "
        + id
        + " is declared "
        + instances.size()
        + " times, at "
        + Names.list(
            instances.stream().flatMap(it -> it.origin().stream()).map(String::valueOf).toList())
        + ". Azure holds one, so whatever they differ in is unknown. Remove or rename the others.";
  }
}
