package io.github.aztopo.document;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Reads resources, with their children and associations, into a topology. */
record ResourceReader(Topology.Builder topology, Scope scope) {
  private static final ImmutableList<String> TARGET_FIELDS =
      Format.TARGETS.stream().map(Format::section).collect(toImmutableList());

  private static final Map<ResourceType<?>, ImmutableSet<String>> FIELDS =
      new ConcurrentHashMap<>();

  /** The fields of a NIC's only IP configuration that may be written on the NIC itself. */
  static final ImmutableSet<String> SOLE_IP_CONFIGURATION_FIELDS =
      Sets.difference(fieldsOf(IP_CONFIGURATION), Shape.of(NIC).fields()).immutableCopy();

  /** Every field that a resource of this type may have. */
  static ImmutableSet<String> fieldsOf(ResourceType<?> type) {
    return FIELDS.computeIfAbsent(
        type,
        unused -> {
          ImmutableSet.Builder<String> fields = ImmutableSet.builder();
          if (type.parent().isEmpty()) {
            fields.add(Format.SUBSCRIPTION, Format.RESOURCE_GROUP);
          }
          fields.addAll(Shape.of(type).fields());
          if (type == NIC || type == IP_CONFIGURATION) {
            fields.addAll(Shape.of(IP_CONFIGURATION).fields()).addAll(TARGET_FIELDS);
          }
          type.children().forEach(child -> fields.add(Format.sectionInParent(child)));
          return fields.build();
        });
  }

  /** Adds the resources of every section that a node has. */
  void addSections(Node holder) {
    Format.SECTIONS.forEach(
        (section, type) -> Format.named(holder, section).forEach(entry -> add(type, entry)));
  }

  /** Adds the resource of an entry whose key is its name, path or full ID. */
  void add(ResourceType<?> type, Node entry) {
    topology.add(read(type, entry));
  }

  /** The builder of an entry's own resource. Its other children and its associations are added. */
  Resource.Builder read(ResourceType<?> type, Node entry) {
    Ref<?> written = entry.placing(() -> Ref.parse(type, entry.name()));
    return read(scope.place(written, entry), entry);
  }

  /** Sets the attributes that a node gives, and the scope's region if it gives none. */
  void fill(Resource.Builder builder, ResourceType<?> type, Node node) {
    builder.origin(Optional.of(node.origin()));
    node.find(Format.KEY).ifPresent(key -> builder.key(Optional.of(key.text())));
    node.find(Format.EXISTING).ifPresent(existing -> builder.external(existing.bool()));
    Shape.of(type).read(node, builder);
    for (Node name : Format.items(node, Format.UNKNOWN)) {
      if (type.attribute(name.text()).isEmpty() && !name.text().equals(Format.KEY)) {
        throw name.error(
            "\"unknown\" lists \""
                + name.text()
                + "\", which is no field of this "
                + type
                + "."
                + Names.suggest(name.text(), Lists.transform(type.attributes(), Attribute::name)));
      }
      builder.addUnknownAttribute(name.text());
    }
    if (scope.region().isPresent() && type.isLocated() && lacksRegion(node)) {
      Shape.read(Resource.REGION, scope.region().get(), builder);
    }
  }

  /** Adds the associations of an IP configuration that is not defined in this place. */
  void addAssociations(Node entry) {
    addAssociations(
        entry.placing(() -> Ref.parse(IP_CONFIGURATION, entry.name())), entry.only(TARGET_FIELDS));
  }

  private Resource.Builder read(Ref<?> id, Node entry) {
    ResourceType<?> type = id.type();
    Resource.Builder builder = type.builder(id);
    if (type == SUBNET && (entry.isText() || entry.isList())) {
      Shape.read(Subnet.PREFIXES, entry, builder);
      return builder.origin(Optional.of(entry.origin()));
    }
    fill(builder, type, entry.only(fieldsOf(type)));
    if (type == IP_CONFIGURATION) {
      addAssociations(id.as(IP_CONFIGURATION), entry);
    }
    for (ResourceType<?> childType : type.children()) {
      List<Resource> children = new ArrayList<>();
      for (Node child : Format.named(entry, Format.sectionInParent(childType))) {
        children.add(read(child.placing(() -> id.child(childType, child.name())), child).build());
      }
      if (childType.isInline()) {
        childType.holder().orElseThrow().setElements(builder, children);
      } else {
        topology.addAll(children);
      }
    }
    if (type == NIC) {
      addSoleIpConfiguration(builder, id, entry);
    }
    return builder;
  }

  private void addSoleIpConfiguration(Resource.Builder nic, Ref<?> id, Node entry) {
    Node fields = entry.keeping(SOLE_IP_CONFIGURATION_FIELDS::contains);
    if (fields.entries().isEmpty()) {
      return;
    }
    if (entry.find(Format.section(IP_CONFIGURATION)).isPresent()) {
      Node stray = fields.entries().values().asList().get(0);
      throw stray.error(
          "This NIC lists its ipConfigurations, so \""
              + stray.name()
              + "\" belongs in one of them.");
    }
    Nic.IP_CONFIGURATIONS.setElements(
        nic,
        List.of(read(id.child(IP_CONFIGURATION, Format.SOLE_IP_CONFIGURATION), fields).build()));
  }

  private void addAssociations(Ref<IpConfiguration> configuration, Node node) {
    for (ResourceType<? extends AssociationTarget> type : Format.TARGETS) {
      for (Node target : Format.items(node, Format.section(type))) {
        topology.add(
            Association.of(configuration, Format.reference(type, target))
                .withOrigin(target.origin()));
      }
    }
  }

  /** No default is a fact about a resource that exists elsewhere, or whose region is unknown. */
  private static boolean lacksRegion(Node node) {
    return node.find(Format.REGION).isEmpty()
        && !node.find(Format.EXISTING).map(Node::bool).orElse(false)
        && Format.items(node, Format.UNKNOWN).stream()
            .noneMatch(name -> name.text().equals(Format.REGION));
  }
}
