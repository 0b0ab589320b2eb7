package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.NIC;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Streams;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.value.Binding;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The part of azurerm's schema that aztopo reads and writes, under the names of versions 2 to 5.
 */
public final class Azurerm {
  /** Tables whose types start alike. They are loaded when an input first has such a type. */
  private record Family(Supplier<List<Block<?>>> blocks, ImmutableList<String> prefixes) {
    static Family of(Supplier<List<Block<?>>> blocks, String... prefixes) {
      return new Family(blocks, ImmutableList.copyOf(prefixes));
    }

    boolean mayHave(String type) {
      return prefixes.stream().anyMatch(prefix -> type.startsWith("azurerm_" + prefix));
    }
  }

  private static final ImmutableList<Family> FAMILIES =
      ImmutableList.of(
          Family.of(
              () -> NetworkBlocks.ALL,
              "virtual_network",
              "subnet",
              "public_ip",
              "network_interface"),
          Family.of(
              () -> MachineBlocks.ALL,
              "linux_virtual",
              "windows_virtual",
              "virtual_machine",
              "orchestrated"),
          Family.of(() -> LoadBalancerBlocks.ALL, "lb"),
          Family.of(() -> TrafficManagerBlocks.ALL, "traffic_manager"),
          Family.of(() -> SecurityBlocks.ALL, "network_security", "application_security"),
          Family.of(
              () -> RoutingBlocks.ALL,
              "route",
              "virtual_network_peering",
              "nat_gateway",
              "public_ip_prefix"),
          Family.of(() -> AppGatewayBlocks.ALL, "application_gateway"),
          Family.of(
              () -> ServiceBlocks.ALL,
              "firewall",
              "bastion",
              "virtual_network_gateway",
              "private_"));

  private static final Map<String, Optional<Block<?>>> BLOCKS = new ConcurrentHashMap<>();

  private static final Supplier<List<Block<?>>> ALL_BLOCKS =
      Suppliers.memoize(
          () -> FAMILIES.stream().flatMap(family -> family.blocks().get().stream()).toList());

  private static final ImmutableMap<String, LinkResource<?>> LINKS =
      Maps.uniqueIndex(LinkResource.ALL, LinkResource::name);

  private static final ImmutableMap<String, AssociationKind> ASSOCIATIONS =
      Maps.uniqueIndex(List.of(AssociationKind.values()), kind -> kind.resourceType);

  /** Types that are not modelled, but whose IDs are parts of others' or are links. */
  private static final ImmutableMap<String, String> ID_SEGMENTS =
      ImmutableMap.of(
          "azurerm_resource_group",
          "",
          "azurerm_availability_set",
          "Microsoft.Compute/availabilitySets");

  private static final Map<String, PathFilter> FILTERS = new ConcurrentHashMap<>();

  private Azurerm() {}

  /** Whether this Terraform type has any place in the model. */
  public static boolean isModelled(String type) {
    return block(type).isPresent() || LINKS.containsKey(type) || ASSOCIATIONS.containsKey(type);
  }

  /** Every Terraform type that has a place in the model. */
  public static ImmutableSet<String> types() {
    return ImmutableSet.<String>builder()
        .addAll(Lists.transform(ALL_BLOCKS.get(), Block::name))
        .addAll(LINKS.keySet())
        .addAll(ASSOCIATIONS.keySet())
        .build();
  }

  /** The table of a Terraform type that is a resource in the model. */
  public static Optional<Block<?>> block(String type) {
    return BLOCKS.computeIfAbsent(type, Azurerm::find);
  }

  private static Optional<Block<?>> find(String type) {
    return FAMILIES.stream()
        .filter(family -> family.mayHave(type))
        .flatMap(family -> family.blocks().get().stream())
        .filter(block -> block.name().equals(type))
        .findFirst();
  }

  /** What a resource or data source of this Terraform type is in the model. */
  public static Optional<ResourceType<?>> modelType(String type) {
    return block(type).map(Block::resourceType);
  }

  /** The link resource of this Terraform type. */
  public static Optional<LinkResource<?>> link(String type) {
    return Optional.ofNullable(LINKS.get(type));
  }

  /** Keeps the attributes that are read of a type. Null if there are none. */
  public static Node.@Nullable Filter filter(String type) {
    return isModelled(type) || ID_SEGMENTS.containsKey(type) ? pathFilter(type) : null;
  }

  /** Keeps the attributes that are read of any type. */
  public static Node.Filter anyType() {
    return FILTERS.computeIfAbsent(
        "", unused -> PathFilter.of(types().stream().flatMap(Azurerm::paths)));
  }

  private static PathFilter pathFilter(String type) {
    return FILTERS.computeIfAbsent(type, unused -> PathFilter.of(paths(type)));
  }

  private static Stream<String> paths(String type) {
    return block(type)
        .map(it -> Streams.concat(Stream.of("id"), it.identity().arguments().stream(), it.paths()))
        .or(() -> link(type).map(it -> Stream.of(it.subjectArgument(), it.targetArgument())))
        .or(() -> association(type).map(AssociationArguments::paths))
        .orElseGet(() -> Identity.IN_GROUP.arguments().stream());
  }

  /** The kind of association that this Terraform type holds. */
  public static Optional<AssociationKind> association(String type) {
    return Optional.ofNullable(ASSOCIATIONS.get(type));
  }

  /**
   * The names of the attributes and blocks that are read.
   *
   * @param path a resource type, or one of its blocks as in {@code azurerm_lb.block}
   */
  public static Set<String> arguments(String path) {
    List<String> names = Splitter.on('.').splitToList(path);
    return isModelled(names.get(0))
        ? pathFilter(names.get(0)).namesAt(names.subList(1, names.size()))
        : Set.of();
  }

  /**
   * The text, numbers and Booleans that azurerm puts in place of the arguments that are left out.
   * Only those are here that are certain for the major version, and none that Azure computes.
   *
   * @param path a resource type, or one of its blocks as in {@code azurerm_lb.block}
   */
  public static Map<String, Object> defaults(String path, int version) {
    List<String> names = Splitter.on('.').splitToList(path);
    Optional<Block<?>> block = block(names.get(0));
    for (String name : names.subList(1, names.size())) {
      block = block.map(outer -> outer.nestedBlocks().get(name));
    }
    return block.map(found -> found.defaults(version)).orElse(Map.of());
  }

  /**
   * The arguments that a plan shows as unknown merely because they are not written.
   *
   * @param configured whether the plan tells what is written. If not, only lists of children are
   *     taken for unwritten, as azurerm shows those that are written even if parts are unknown.
   */
  public static List<String> unknownIfUnwritten(String type, boolean configured) {
    List<String> names = new ArrayList<>();
    block(type)
        .ifPresent(
            block -> {
              block.children().forEach(children -> names.add(children.path()));
              names.addAll(configured ? block.unknownIfUnwritten() : Set.of());
            });
    return names;
  }

  /** The types of resource whose ID an argument of this name holds, in any block. */
  public static Set<ResourceType<?>> targetsOf(String argument) {
    return Targets.BY_ARGUMENT.get(argument);
  }

  /** Only plans need it. */
  private static final class Targets {
    static final SetMultimap<String, ResourceType<?>> BY_ARGUMENT = HashMultimap.create();

    static {
      for (Block<?> block : ALL_BLOCKS.get()) {
        block
            .resourceType()
            .parent()
            .ifPresent(it -> BY_ARGUMENT.put(block.identity().parentId(), it));
        collect(block);
      }
      for (LinkResource<?> link : LINKS.values()) {
        BY_ARGUMENT.put(link.subjectArgument(), link.subjectType());
        BY_ARGUMENT.put(link.targetArgument(), link.targetType());
      }
      BY_ARGUMENT.put(AssociationArguments.NIC_ARGUMENT, NIC);
      ASSOCIATIONS.values().forEach(it -> BY_ARGUMENT.put(it.targetArgument, it.targetType()));
    }

    private static void collect(Block<?> block) {
      for (Binding<?> binding : block.bindings()) {
        if (binding.attribute().form() != Attribute.Form.LIST && !binding.path().endsWith("name")) {
          binding.attribute().target().ifPresent(type -> BY_ARGUMENT.put(binding.path(), type));
        }
      }
      block.nestedBlocks().values().forEach(Targets::collect);
    }
  }

  /**
   * The ID that Azure will give a resource. Empty for most types that are not modelled, and if one
   * of the arguments that it is made of is unknown.
   */
  public static Optional<String> id(
      String type, String subscription, Function<String, Optional<String>> argument) {
    Block<?> block = block(type).orElse(null);
    String scope = "/subscriptions/" + subscription + "/resourceGroups/";
    String segment = block == null ? ID_SEGMENTS.get(type) : segmentOf(block.resourceType());
    if (segment == null || segment.isEmpty()) {
      return segment == null ? Optional.empty() : argument.apply("name").map(scope::concat);
    }
    Identity identity = block == null ? Identity.IN_GROUP : block.identity();
    Optional<String> above =
        identity.parentId().isEmpty()
            ? argument.apply(Identity.GROUP).map(group -> scope + group + "/providers")
            : argument.apply(identity.parentId());
    if (block != null && !identity.parentName().isEmpty()) {
      String parent = segmentOf(block.resourceType().parent().orElseThrow());
      above = child(above, parent, argument.apply(identity.parentName()));
    }
    return child(above, segment, argument.apply("name"));
  }

  /** What stands before such a resource's name in its ID, such as {@code subnets}. */
  private static String segmentOf(ResourceType<?> type) {
    return type.azureType()
        .substring(type.parent().map(it -> it.azureType().length() + 1).orElse(0));
  }

  private static Optional<String> child(
      Optional<String> above, String segment, Optional<String> name) {
    return above.flatMap(prefix -> name.map(last -> prefix + "/" + segment + "/" + last));
  }

  /** The Terraform type to write a resource as. Empty for machines and for inline children. */
  public static Optional<String> typeOf(Resource resource) {
    for (Block<?> block : ALL_BLOCKS.get()) {
      if (block.declares(resource)) {
        return Optional.of(block.name());
      }
    }
    return Optional.empty();
  }

  /** Whether the address is that of such a resource itself, not of a parent that lists it. */
  public static boolean declares(TerraformAddress address, ResourceType<?> type) {
    return modelType(address.type()).orElse(null) == type;
  }

  /** The arguments that declare a resource which has a {@linkplain #typeOf type}. */
  public static Arguments write(Resource resource, Arguments.Ids ids) {
    return typeOf(resource).flatMap(Azurerm::block).orElseThrow().write(resource, ids);
  }
}
