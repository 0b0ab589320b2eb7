package io.github.aztopo.document;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Multimaps;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.External;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a topology into the maps, lists and single values of a document. */
final class DocumentWriter {
  private final Topology topology;
  private final CommonValues common;
  private final Spelling spelling;
  private final ImmutableListMultimap<Ref<?>, Association> associations;

  private DocumentWriter(Topology topology) {
    this.topology = topology;
    this.common = CommonValues.of(topology);
    this.spelling = new Spelling(topology);
    this.associations = Multimaps.index(topology.associations(), Association::ipConfiguration);
  }

  static Map<String, Object> write(Topology topology) {
    return new DocumentWriter(topology).document();
  }

  private Map<String, Object> document() {
    Map<String, Object> document = new LinkedHashMap<>();
    document.put(Format.VERSION, Format.CURRENT_VERSION);
    putUnlessEmpty(document, Format.DEFAULTS, common.fields());
    putUnlessEmpty(document, Format.EXISTING, existing());
    Format.SECTIONS.forEach((section, type) -> putUnlessEmpty(document, section, outermost(type)));
    putUnlessEmpty(document, Format.ASSOCIATIONS, looseAssociations());
    putUnlessEmpty(
        document,
        Format.UNPLACED,
        topology.unplaced().stream().map(UnplacedFormat::write).toList());
    return document;
  }

  private Map<String, List<String>> existing() {
    Map<String, List<String>> sections = new LinkedHashMap<>();
    for (External external : topology.externals()) {
      Ref<?> id = external.id();
      sections
          .computeIfAbsent(Format.section(id.type()), section -> new ArrayList<>())
          .add(id.text());
    }
    return sections;
  }

  /** The resources of a type that have no parent in the topology to be written inside. */
  private Map<String, Object> outermost(ResourceType<?> type) {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (Resource resource : topology.all(type)) {
      Ref<?> parent = resource.id().parent().orElse(null);
      if (parent == null) {
        entries.put(common.keyOf(resource.id()), entry(resource));
      } else if (topology.find(parent).isEmpty()) {
        entries.put(resource.id().text(), entry(resource));
      }
    }
    return entries;
  }

  private Object entry(Resource resource) {
    Map<String, Object> fields = fields(resource);
    if (resource instanceof Subnet subnet && subnet.prefixes().size() == 1 && fields.size() == 1) {
      return subnet.prefixes().first().toString();
    }
    if (resource instanceof Nic nic && nic.ipConfigurations().size() == 1) {
      putSoleIpConfiguration(fields, nic.ipConfigurations().get(0));
      return fields;
    }
    for (ResourceType<?> type : resource.id().type().children()) {
      putUnlessEmpty(
          fields, Format.sectionInParent(type), section(topology.children(resource.id(), type)));
    }
    return fields;
  }

  /** Where order has a meaning it is a list, as many tools sort the keys of a map. */
  private Object section(List<? extends Resource> children) {
    if (children.size() > 1 && children.get(0).id().type().isInline()) {
      return children.stream()
          .map(
              it ->
                  ImmutableMap.builder()
                      .put(Format.NAME, it.name())
                      .putAll(fields(it))
                      .buildOrThrow())
          .toList();
    }
    return children.stream().collect(ImmutableMap.toImmutableMap(Resource::name, this::entry));
  }

  private Map<String, Object> fields(Resource resource) {
    Ref<?> id = resource.id();
    Map<String, Object> fields = Shape.of(id.type()).write(resource, it -> spelling.of(it, id));
    common.removeFrom(fields, resource);
    if (id.type() == IP_CONFIGURATION) {
      fields.putAll(targetsOf(id));
    }
    return fields;
  }

  private void putSoleIpConfiguration(Map<String, Object> nic, IpConfiguration configuration) {
    Map<String, Object> fields = fields(configuration);
    fields.remove("primary");
    if (configuration.name().equals(Format.SOLE_IP_CONFIGURATION)
        && !fields.isEmpty()
        && ResourceReader.SOLE_IP_CONFIGURATION_FIELDS.containsAll(fields.keySet())) {
      nic.putAll(fields);
    } else {
      nic.put(Format.section(IP_CONFIGURATION), Map.of(configuration.name(), fields));
    }
  }

  /** Those whose IP configuration is not in the topology. */
  private Map<String, Object> looseAssociations() {
    Map<String, Object> entries = new LinkedHashMap<>();
    for (Ref<?> configuration : associations.keySet()) {
      if (topology.find(configuration).isEmpty()) {
        entries.put(spelling.of(configuration, configuration), targetsOf(configuration));
      }
    }
    return entries;
  }

  private Map<String, List<String>> targetsOf(Ref<?> configuration) {
    Map<String, List<String>> targets = new LinkedHashMap<>();
    for (Association association : associations.get(configuration)) {
      targets
          .computeIfAbsent(Format.section(association.target().type()), field -> new ArrayList<>())
          .add(spelling.of(association.target(), configuration));
    }
    return targets;
  }

  private static void putUnlessEmpty(Map<String, Object> fields, String name, Object value) {
    if (!Codec.isEmpty(value)) {
      fields.put(name, value);
    }
  }
}
