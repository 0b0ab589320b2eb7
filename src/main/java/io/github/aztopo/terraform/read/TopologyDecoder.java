package io.github.aztopo.terraform.read;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.plumbing.ModelAccess.model;
import static io.github.aztopo.terraform.azurerm.AssociationArguments.IP_CONFIGURATION_ARGUMENT;
import static io.github.aztopo.terraform.azurerm.AssociationArguments.NIC_ARGUMENT;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.External;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.terraform.azurerm.AzurermDialect;
import io.github.aztopo.terraform.azurerm.Block;
import io.github.aztopo.terraform.azurerm.Identity;
import io.github.aztopo.terraform.azurerm.LinkResource;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.IdCache;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;

/** Gathers the instances of one state, plan or directory into a topology. Not thread-safe. */
public final class TopologyDecoder {
  /** Stands in an ID for a subscription that is not known. */
  public static final String NO_SUBSCRIPTION = IdCache.NO_SUBSCRIPTION;

  /** Says why an instance has no identity. */
  public interface Unknowns {
    /**
     * What to tell the user of an attribute that is unknown, in whole sentences.
     *
     * @throws InputException if the input must not be read without it
     */
    String explain(Instance instance, String attribute);
  }

  private final Unknowns unknowns;
  private final OptionalInt azurermVersion;
  private final Topology.Builder topology = Topology.builder();
  private final IdCache ids = new IdCache();
  private final Inventory inventory = new Inventory();
  private final List<String> problems = new ArrayList<>();

  private TopologyDecoder(OptionalInt azurermVersion, Unknowns unknowns) {
    this.azurermVersion = azurermVersion;
    this.unknowns = unknowns;
  }

  /** For the instances of a state or a plan, which hold the provider's defaults already. */
  static TopologyDecoder forResults(Unknowns unknowns) {
    return new TopologyDecoder(OptionalInt.empty(), unknowns);
  }

  /** For arguments as they are written, for that major version of azurerm. */
  public static TopologyDecoder forConfiguration(int azurermVersion, Unknowns unknowns) {
    return new TopologyDecoder(OptionalInt.of(azurermVersion), unknowns);
  }

  /** Whether an instance of this Terraform type can have a place in the model. */
  public static boolean reads(String type) {
    return Azurerm.isModelled(type) || Azapi.includes(type);
  }

  /** The topology so far, for notes about the input. */
  public Topology.Builder notes() {
    return topology;
  }

  /** Records a warning about the input. */
  public void warn(String warning) {
    model().warn(topology, warning);
  }

  /** Counts resources of a type that is not modelled. */
  public void skip(String type, int count) {
    model().skip(topology, type, count);
  }

  /** Counts instances of a type that is not {@linkplain #reads read}. */
  public void passOver(String type, boolean data, int count) {
    skip((data ? "data." : "") + type, count);
  }

  /** Decodes an instance of a type that is {@linkplain #reads read}. */
  public void add(Instance instance) {
    try {
      if (Azapi.includes(instance.type())) {
        new AzapiInstance(instance, this, inventory, ids).decode();
      } else {
        Azurerm.association(instance.type()).ifPresent(kind -> associate(kind, instance));
        Azurerm.link(instance.type()).ifPresent(link -> link(link, instance));
        Azurerm.block(instance.type()).ifPresent(block -> define(block, instance));
      }
    } catch (InputException e) {
      refuse(placed(e, instance.origin()));
    }
  }

  static InputException placed(InputException problem, Origin origin) {
    return problem.at(origin).at(new Origin(Optional.empty(), origin.file(), origin.line()));
  }

  /** Notes a problem, to be thrown with all the others. */
  public void refuse(InputException problem) {
    problems.addAll(problem.problems());
  }

  /** Notes an instance that a plan deletes. */
  void remove(Instance instance) {
    if (Azurerm.block(instance.type()).isPresent() || instance.type().equals("azapi_resource")) {
      Ref.tryParseId(instance.attributes().at("id").textOrEmpty()).ifPresent(inventory::delete);
    }
  }

  /**
   * The topology.
   *
   * @throws InputException with every problem met
   */
  public Topology build() {
    if (!problems.isEmpty()) {
      throw new InputException(problems.stream().distinct().toList());
    }
    List<Resource> resources = Repeats.fold(inventory.resources(), this::warn);
    resources.forEach(topology::add);
    // Without a subscription, an ID outside the input would pass for a mistyped name.
    Set<Ref<?>> outside = ids.rootsWithoutSubscription();
    if (!outside.isEmpty()) {
      resources.forEach(resource -> outside.remove(resource.id().withoutSubscription()));
      outside.forEach(id -> topology.add(new External(id, Optional.empty())));
    }
    return topology.build();
  }

  private Fields fields(Instance instance, Node attributes) {
    return new Fields(
        attributes,
        new AzurermDialect(ids, instance.origin(), instance.data(), azurermVersion.isPresent()));
  }

  private void define(Block<?> block, Instance instance) {
    Node attributes =
        azurermVersion.isPresent() && !instance.data()
            ? block.withDefaults(instance.attributes(), azurermVersion.getAsInt())
            : instance.attributes();
    Fields fields = fields(instance, attributes);
    Ref<?> id = identify(block, instance, fields).orElse(null);
    if (id == null) {
      return;
    }
    if (instance.data() && (id.type() == VM || id.type() == SCALE_SET)) {
      topology.add(new External(id, Optional.of(instance.origin())));
      return;
    }
    Fields body = fields.of(id);
    inventory.declare(block.read(body).key(instance.key()).build());
    for (Table.Children list : block.children()) {
      ResourceType<?> type = list.table().resourceType();
      Consumer<Resource> keep = type == SUBNET ? inventory::addComputedSubnet : inventory::addCopy;
      if (!list.forEach(body, child -> keep.accept(list.table().read(child).build()))) {
        setAside(instance, Optional.of(type), Optional.empty(), Optional.of(id), list.path());
      }
    }
  }

  private Optional<Ref<?>> identify(Block<?> block, Instance instance, Fields fields) {
    ResourceType<?> type = block.resourceType();
    Optional<Ref<?>> assigned =
        fields.name("id").filter(id -> id.startsWith("/")).flatMap(id -> fields.link("id", type));
    if (assigned.isPresent() && !assigned.get().isUnknown()) {
      return assigned;
    }
    Identity identity = block.identity();
    Optional<String> name = fields.name("name");
    Optional<Ref<?>> parent = Optional.empty();
    String missing = identity.parentId();
    if (!missing.isEmpty()) {
      parent = fields.uncertainLink(missing, type.parent().orElseThrow()).map(id -> id);
    } else {
      Optional<String> group = fields.name(Identity.GROUP);
      missing = group.isEmpty() ? Identity.GROUP : identity.parentName();
      if (group.isPresent() && type.parent().isPresent()) {
        parent =
            fields
                .name(missing)
                .map(it -> ids.mention(Ref.of(type.parent().get(), group.get(), it)));
      } else if (group.isPresent() && name.isPresent()) {
        return Optional.of(Ref.of(type, group.get(), name.get()));
      }
    }
    if (name.isPresent() && parent.isPresent()) {
      return Optional.of(parent.get().child(type, name.get()));
    }
    setAside(instance, Optional.of(type), name, parent, name.isEmpty() ? "name" : missing);
    return Optional.empty();
  }

  private void link(LinkResource<?> link, Instance instance) {
    Fields fields = fields(instance, instance.attributes());
    Ref<?> subject = end(fields, link.subjectArgument(), link.subjectType());
    Ref<?> target = end(fields, link.targetArgument(), link.targetType());
    if (subject.isUnknown()) {
      inventory.linkUnknownSubject(link);
    } else {
      inventory.change(subject, instance.origin(), resource -> link.apply(resource, target));
    }
  }

  private static <T extends Resource> Ref<T> end(
      Fields fields, String argument, ResourceType<T> type) {
    return fields.link(argument, type).orElseThrow(() -> lacks(argument));
  }

  private static InputException lacks(String argument) {
    return new InputException("It has no " + argument + ", which its provider requires.");
  }

  private void associate(AssociationKind kind, Instance instance) {
    Fields fields = fields(instance, instance.attributes());
    Ref<Nic> nic = end(fields, NIC_ARGUMENT, NIC);
    Ref<? extends AssociationTarget> target = end(fields, kind.targetArgument, kind.targetType());
    Optional<String> name = fields.name(IP_CONFIGURATION_ARGUMENT);
    Function<Ref<IpConfiguration>, Association> join =
        member -> {
          Association association = Association.of(member, target).withOrigin(instance.origin());
          return fields
              .text("id")
              .map(id -> model().withAzureId(association, id))
              .orElse(association);
        };
    if (nic.isUnknown() || target.isUnknown() || (name.isEmpty() && !kind.joinsWholeNic())) {
      setAside(
          instance,
          Optional.empty(),
          Optional.empty(),
          Stream.<Ref<?>>of(nic, target).filter(end -> !end.isUnknown()).findFirst(),
          nic.isUnknown()
              ? NIC_ARGUMENT
              : target.isUnknown() ? kind.targetArgument : IP_CONFIGURATION_ARGUMENT);
    } else if (kind.joinsWholeNic()) {
      inventory.whenComplete(nic, found -> joinAll(found, join, target, instance.origin()));
    } else {
      topology.add(join.apply(nic.child(IP_CONFIGURATION, name.orElseThrow())));
    }
  }

  private void joinAll(
      Optional<Nic> nic,
      Function<Ref<IpConfiguration>, Association> join,
      Ref<?> target,
      Origin origin) {
    for (IpConfiguration configuration :
        nic.map(Nic::ipConfigurations).orElse(ImmutableList.of())) {
      if (configuration.version() == IpVersion.IPV4) {
        topology.add(join.apply(configuration.id()));
      }
    }
    if (nic.filter(it -> it.knows(Nic.IP_CONFIGURATIONS)).isEmpty()) {
      topology.add(
          new Unplaced(
              Optional.empty(),
              Optional.empty(),
              Optional.of(target),
              origin,
              "It joins every IP configuration of a NIC, and this input does not tell them. Declare it in the configuration that holds the NIC."));
    }
  }

  /** Records what has no identity, because that attribute is unknown. */
  void setAside(
      Instance instance,
      Optional<ResourceType<?>> type,
      Optional<String> name,
      Optional<Ref<?>> known,
      String attribute) {
    // A data source defines nothing, so nothing is missing without it.
    if (instance.data()) {
      return;
    }
    if (!fields(instance, instance.attributes()).has(attribute)) {
      throw lacks(attribute);
    }
    Origin origin = instance.origin();
    topology.add(
        new Unplaced(
            type,
            name,
            known,
            new Origin(origin.address(), origin.file(), origin.line()),
            unknowns.explain(instance, attribute)));
  }
}
