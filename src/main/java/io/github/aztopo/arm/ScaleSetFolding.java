package io.github.aztopo.arm;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static java.util.Comparator.comparing;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Multiset;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.TreeMultimap;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.traffic.Listener;
import io.github.aztopo.value.Fields;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Folds into their scale set the things that Azure makes for each instance: the VM, its NICs and
 * its NAT rules. A scale set's own body says it all; one that is missing is described from these.
 */
final class ScaleSetFolding {
  private record Template(String nic, String name) {}

  private final Map<Ref<ScaleSet>, Origin> sightings = new LinkedHashMap<>();
  private final SetMultimap<Ref<ScaleSet>, InstanceLink> links = LinkedHashMultimap.create();
  private final Multiset<Ref<ScaleSet>> flexibleVms = HashMultiset.create();

  /** A flexible scale set's instance is an ordinary VM, and must not count twice. */
  void addFlexibleVm(Ref<ScaleSet> scaleSet) {
    flexibleVms.add(scaleSet);
  }

  private Definition lessItsVms(Definition definition) {
    if (definition.resource() instanceof ScaleSet set && set.instances().isPresent()) {
      int others = Math.max(0, set.instances().getAsInt() - flexibleVms.count(set.id()));
      return Definition.of(ScaleSet.builder().from(set).instances(others).build());
    }
    return definition;
  }

  void addInstance(Ref<ScaleSet> scaleSet, Origin origin) {
    sightings.putIfAbsent(scaleSet, origin);
  }

  void addNic(Fields nic) {
    InstanceLink.ofNic(nic).forEach(link -> add(link, nic.origin()));
  }

  private void add(InstanceLink link, Origin origin) {
    addInstance(link.scaleSet(), origin);
    links.put(link.scaleSet(), link);
  }

  /** The definitions, less the NAT rules made for instances, plus the scale sets only seen. */
  List<Definition> fold(List<Definition> definitions) {
    Map<Ref<?>, NatPool> natPools = new HashMap<>();
    for (Definition definition : definitions) {
      Resource resource = definition.resource();
      definition.instances().forEach(link -> add(link, resource.origin().orElseThrow()));
      if (resource instanceof NatPool natPool) {
        natPools.put(natPool.id(), natPool);
      }
    }
    List<Definition> folded = new ArrayList<>();
    Map<Ref<?>, Ref<NatPool>> makers = new HashMap<>();
    for (Definition definition : definitions) {
      makerOf(definition, natPools)
          .ifPresentOrElse(
              maker -> makers.put(definition.resource().id(), maker.id()),
              () -> folded.add(lessItsVms(definition)));
    }
    definitions.forEach(definition -> sightings.remove(definition.resource().id()));
    sightings.forEach((id, origin) -> folded.add(describe(id, origin, makers)));
    return folded;
  }

  private static Optional<NatPool> makerOf(Definition definition, Map<Ref<?>, NatPool> natPools) {
    if (!(definition.resource() instanceof NatRule rule) || !definition.associations().isEmpty()) {
      return Optional.empty();
    }
    return Listener.rangeOf(rule, id -> Optional.ofNullable(natPools.get(id)))
        .map(NatPool.class::cast);
  }

  private Definition describe(Ref<ScaleSet> id, Origin origin, Map<Ref<?>, Ref<NatPool>> makers) {
    SetMultimap<Template, Ref<?>> targets =
        TreeMultimap.create(
            comparing(Template::nic, String.CASE_INSENSITIVE_ORDER)
                .thenComparing(Template::name, String.CASE_INSENSITIVE_ORDER),
            Comparator.<Ref<?>>naturalOrder());
    for (InstanceLink link : links.get(id)) {
      Ref<?> maker = makers.get(link.target());
      targets.put(
          new Template(link.nic(), link.ipConfiguration()), maker == null ? link.target() : maker);
    }
    ScaleSet.Builder scaleSet =
        ScaleSet.builder()
            .id(id)
            .origin(origin)
            .external(true)
            .addUnknownAttributes(
                "region", "tags", "zones", "instances", "ipConfigurations", "flexible");
    targets
        .asMap()
        .forEach((template, joined) -> scaleSet.addIpConfiguration(describe(template, joined)));
    return Definition.of(scaleSet.build());
  }

  private static ScaleSetIpConfiguration describe(Template template, Collection<Ref<?>> targets) {
    ScaleSetIpConfiguration.Builder configuration =
        ScaleSetIpConfiguration.builder().nic(template.nic()).name(template.name());
    for (Ref<?> target : targets) {
      if (target.type() == SUBNET) {
        configuration.subnet(target.as(SUBNET));
      } else if (target.type() == POOL) {
        configuration.addPool(target.as(POOL));
      } else if (target.type() == NAT_POOL) {
        configuration.addNatPool(target.as(NAT_POOL));
      } else if (target.type() == APP_GATEWAY_POOL) {
        configuration.addAppGatewayPool(target.as(APP_GATEWAY_POOL));
      } else if (target.type() == APPLICATION_SECURITY_GROUP) {
        configuration.addApplicationSecurityGroup(target.as(APPLICATION_SECURITY_GROUP));
      } else if (target.type() == SECURITY_GROUP) {
        configuration.securityGroup(target.as(SECURITY_GROUP));
      }
    }
    return configuration.build();
  }
}
