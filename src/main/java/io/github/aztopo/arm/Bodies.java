package io.github.aztopo.arm;

import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import io.github.aztopo.model.AzureId;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.value.Fields;
import io.github.aztopo.value.Node;
import io.github.aztopo.value.Patch;
import io.github.aztopo.value.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the body of any modelled resource. */
public final class Bodies {
  /** Searched in order, so that an input loads only as many as it needs. */
  private static final ImmutableList<Supplier<List<Body<?>>>> FAMILIES =
      ImmutableList.of(
          () -> NetworkBodies.ALL,
          () -> ComputeBodies.ALL,
          () -> LoadBalancerBodies.ALL,
          () -> SecurityBodies.ALL,
          () -> RoutingBodies.ALL,
          () -> TrafficManagerBodies.ALL,
          () -> ServiceBodies.ALL,
          () -> AppGatewayBodies.ALL);

  private static final Map<ResourceType<?>, Optional<Body<?>>> TABLES = new ConcurrentHashMap<>();
  private static final Map<ResourceType<?>, Node.Filter> FILTERS = new ConcurrentHashMap<>();

  private Bodies() {}

  /** Empty for an inline child. */
  static Optional<Body<?>> table(ResourceType<?> type) {
    return TABLES.computeIfAbsent(
        type,
        unused ->
            FAMILIES.stream()
                .flatMap(family -> family.get().stream())
                .filter(table -> table.resourceType() == type)
                .findFirst());
  }

  /** What a type such as {@code Microsoft.Network/loadBalancers/probes} is in the model. */
  public static Optional<ResourceType<?>> modelType(String azureType) {
    List<String> parts = Splitter.on('/').limit(2).splitToList(azureType);
    String path = parts.get(0) + "/" + parts.get(parts.size() - 1).replace("/", "/name/") + "/name";
    return Ref.tryParseId("/subscriptions/id/resourceGroups/group/providers/" + path)
        .map(Ref::type);
  }

  /**
   * What the body of that resource says.
   *
   * @throws InputException if it cannot be read, or its type has no body of its own
   */
  public static Definition read(Ref<?> id, Fields body) {
    return read(tableOf(id, body), body.of(id));
  }

  static Body<?> tableOf(Ref<?> id, Fields body) {
    Body<?> table = table(id.type()).orElse(null);
    if (table == null) {
      throw body.error(
          "The "
              + id.type()
              + " "
              + id
              + " is read only as part of its "
              + id.type().parent().orElseThrow()
              + ". Give that instead.");
    }
    return table;
  }

  private static Definition read(Table<?, ?> table, Fields body) {
    Resource resource = table.read(body).build();
    Memberships memberships = Memberships.in(body);
    ImmutableSet.Builder<Definition> children = ImmutableSet.builder();
    forEachChild(
        table, body, (inner, child) -> children.add(read(inner, child)), memberships.unplaced::add);
    return new Definition(
        resource,
        children.build(),
        ImmutableSet.copyOf(memberships.associations),
        ImmutableSet.copyOf(memberships.instances),
        ImmutableList.copyOf(memberships.unplaced));
  }

  /** Says that the list at a path of a resource's body is not wholly known. */
  static Unplaced unplaced(Optional<ResourceType<?>> type, Fields body, String path) {
    Node list = body.peek(path);
    String cause = list == null || list.cause().isEmpty() ? "" : " " + list.cause();
    return new Unplaced(
        type,
        Optional.empty(),
        Optional.of(body.owner()),
        body.origin(),
        "Its " + path + " are not all known before it is deployed." + cause);
  }

  /** The resource with what a partial body sets. */
  public static Resource patch(Resource resource, Fields body) {
    return Patch.apply(tableOf(resource.id(), body), resource, body.of(resource.id()));
  }

  /** Adds to a topology the associations that a partial body lists. */
  public static void addMemberships(Ref<?> id, Fields body, Topology.Builder topology) {
    Memberships memberships = Memberships.in(body.of(id));
    memberships.associations.forEach(topology::add);
    memberships.unplaced.forEach(topology::add);
  }

  /** Visits the children that a partial body lists, and reports each list that is not all known. */
  public static void forEachChild(
      Ref<?> id, Fields body, Consumer<Fields> visitor, Consumer<Unplaced> unknown) {
    forEachChild(tableOf(id, body), body.of(id), (table, child) -> visitor.accept(child), unknown);
  }

  private static void forEachChild(
      Table<?, ?> parent,
      Fields body,
      BiConsumer<Table<?, ?>, Fields> visitor,
      Consumer<Unplaced> unknown) {
    for (Table.Children list : parent.children()) {
      if (!list.forEach(body, child -> visitor.accept(list.table(), child))) {
        unknown.accept(unplaced(Optional.of(list.table().resourceType()), body, list.path()));
      }
    }
  }

  /** The type in an ID, in lower case. Empty if the text is no ID. */
  static String typeOf(String id) {
    return AzureId.tryParse(id).map(AzureId::type).orElse("");
  }

  /** Keeps each field whose name is in some path of a type's table. */
  static Node.Filter fieldsOf(ResourceType<?> type) {
    return FILTERS.computeIfAbsent(type, Bodies::filter);
  }

  private static Node.Filter filter(ResourceType<?> type) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.addAll(List.of("id", "name", "type", "properties"));
    names.addAll(Memberships.ON_A_NIC.keySet());
    table(type).stream()
        .flatMap(Table::paths)
        .forEach(path -> Splitter.on('.').split(path).forEach(names::add));
    return new Node.Filter() {
      @Override
      public Node.@Nullable Filter inside(String field) {
        return Ascii.equalsIgnoreCase(field, "tags") ? ALL : names.contains(field) ? this : null;
      }
    };
  }

  /** The ID of a response, as written. */
  static String idOf(Fields response) {
    return response.required("id", response::name).orElseThrow();
  }
}
