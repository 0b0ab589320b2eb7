package io.github.aztopo.traffic;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_LISTENER;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_RULE;
import static io.github.aztopo.model.ResourceType.FIREWALL;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.External;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Unplaced;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * The one index of what the input may be missing: what is unplaced, external, unknown or passed
 * over. Each answer is a reason, as a clause without a full stop, or empty if nothing is missing.
 * None takes a walk over what is unplaced, which a plan can have thousands of.
 */
public final class Gaps {
  /** The types through which traffic reaches whatever joins them. */
  static final ImmutableList<ResourceType<?>> TARGETS =
      ImmutableList.of(POOL, NAT_RULE, NAT_POOL, APP_GATEWAY_POOL);

  /** The types that an association can lead to. */
  private static final ImmutableList<ResourceType<?>> ASSOCIATED =
      ImmutableList.of(POOL, NAT_RULE, APP_GATEWAY_POOL, APPLICATION_SECURITY_GROUP);

  /** Stands for any name. */
  private static final String ANY = "";

  /** The root under which a name that states no parent is looked up. No name holds a slash. */
  private static final String WHICHEVER = "/";

  /**
   * A membership that the input does not pin down. Either end may be unknown.
   *
   * @param byAddress whether it is declared by address, so that a frontend could be the member too
   */
  record OpenJoin(Ref<Nic> nic, Ref<?> target, boolean byAddress, String reason) {}

  /** Resources of a type under one parent or, if that is empty, anywhere. */
  private record Place(ResourceType<?> type, Optional<Ref<?>> parent) {}

  /** What is known of something unplaced. */
  private record Outline(ResourceType<?> type, String name, String rootName) {}

  private final Topology topology;
  private final Map<ResourceType<?>, String> undescribedByType = new HashMap<>();
  private final Map<Place, String> undescribed = new HashMap<>();
  private final Map<Outline, String> unplaced = new HashMap<>();
  private final Map<PassedOver, String> passedOver = new EnumMap<>(PassedOver.class);
  private final List<OpenJoin> openJoins = new ArrayList<>();
  private final Set<List<Ref<?>>> openEnds = new HashSet<>();

  /** By either end. An unknown one stands for all of its type. */
  private final Map<Ref<?>, String> openAssociations = new LinkedHashMap<>();

  /** By target. An unknown one stands for all of its type. */
  private final Map<Ref<?>, String> openTargets = new HashMap<>();

  /**
   * By the type that links: the type linked to and the linking resource's parent, with a reason.
   */
  private final Map<ResourceType<?>, Map<Place, String>> unknownLinks = new ConcurrentHashMap<>();

  Gaps(Topology topology) {
    this.topology = topology;
    topology.unplaced().forEach(this::add);
    for (External external : topology.externals()) {
      Ref<?> id = external.id();
      addUndescribed(id.type(), id.parent(), why(id));
      if (id.type() == POOL_ADDRESS) {
        addOpenAddress(id.parent(POOL), why(id));
      }
    }
    for (Association association : topology.associations()) {
      if (association.ipConfiguration().isUnknown() || association.target().isUnknown()) {
        add(
            new OpenJoin(
                association.nic(),
                association.target(),
                false,
                "one end of the association " + association + " is not known"));
      }
    }
    for (ResourceType<?> type : ResourceType.values()) {
      if (type.isInline()) {
        ResourceType<?> holder = type.parent().orElseThrow();
        more(holder).ifPresent(reason -> undescribedByType.putIfAbsent(type, reason));
        for (Resource parent : topology.all(holder)) {
          if (!parent.unknownAttributes().isEmpty() && !parent.knows(type.holder().orElseThrow())) {
            undescribedByType.computeIfAbsent(
                type, unused -> "the " + type + "s of " + named(parent.id()) + " are not known");
          }
        }
      }
    }
    for (String type : topology.skipped().elementSet()) {
      for (PassedOver effect : PassedOver.values()) {
        if (effect.covers(type)) {
          passedOver.putIfAbsent(effect, "aztopo passed over the input's " + type);
        }
      }
    }
    passedOver(PassedOver.ANY_RESOURCE)
        .ifPresent(
            reason -> {
              ResourceType.values().forEach(type -> addUndescribed(type, Optional.empty(), reason));
              ASSOCIATED.forEach(type -> addOpenAddress(Ref.unknown(type), reason));
            });
    unreadNatRules().ifPresent(reason -> passedOver.putIfAbsent(PassedOver.PUBLIC_ENTRY, reason));
    more(APP_GATEWAY_POOL)
        .ifPresent(reason -> addOpenAddress(Ref.unknown(APP_GATEWAY_POOL), reason));
    for (AppGatewayPool pool : topology.all(APP_GATEWAY_POOL)) {
      if (!pool.knows(AppGatewayPool.ADDRESSES) || !pool.knows(AppGatewayPool.HOSTS)) {
        addOpenAddress(pool.id(), "the members of " + named(pool.id()) + " are not known");
      }
    }
  }

  /** Why a firewall may forward traffic from the internet by rules that the model does not hold. */
  private Optional<String> unreadNatRules() {
    return topology.all(FIREWALL).stream()
        .filter(
            it ->
                it.external()
                    || !it.knows(NetworkService.MAY_HAVE_NAT_RULES)
                    || it.mayHaveNatRules())
        .findFirst()
        .map(it -> named(it.id()) + " may have NAT rules, which aztopo does not read")
        .or(() -> more(FIREWALL));
  }

  private void add(Unplaced it) {
    Optional<Ref<?>> known = it.known().filter(id -> !id.isUnknown());
    if (it.type().isPresent()) {
      addUndescribed(it.type().get(), known, why(it));
      for (String root : List.of(known.map(Gaps::rootName).orElse(ANY), WHICHEVER)) {
        unplaced.putIfAbsent(
            new Outline(it.type().get(), Names.fold(it.name().orElse(ANY)), root), why(it));
      }
    }
    if (it.is(POOL_ADDRESS)) {
      addOpenAddress(known.filter(id -> id.type() == POOL).orElse(Ref.unknown(POOL)), why(it));
    } else if (it.isAssociation() && known.isPresent() && ASSOCIATED.contains(known.get().type())) {
      add(new OpenJoin(Ref.unknown(NIC), known.get(), false, why(it)));
    } else if (it.isAssociation()) {
      Ref<Nic> nic =
          known
              .map(Ref::root)
              .filter(id -> id.type() == NIC)
              .map(id -> id.as(NIC))
              .orElse(Ref.unknown(NIC));
      ASSOCIATED.forEach(type -> add(new OpenJoin(nic, Ref.unknown(type), false, why(it))));
    }
  }

  private void addOpenAddress(Ref<?> pool, String reason) {
    add(new OpenJoin(Ref.unknown(NIC), pool, true, reason));
  }

  private void addUndescribed(ResourceType<?> type, Optional<Ref<?>> parent, String reason) {
    undescribedByType.putIfAbsent(type, reason);
    undescribed.putIfAbsent(new Place(type, parent.map(Ref::withoutSubscription)), reason);
  }

  private void add(OpenJoin join) {
    openJoins.add(join);
    if (!join.byAddress()) {
      openAssociations.putIfAbsent(join.nic().withoutSubscription(), join.reason());
      openAssociations.putIfAbsent(join.target().withoutSubscription(), join.reason());
    }
    openEnds.add(List.of(join.nic().withoutSubscription(), join.target().withoutSubscription()));
    openTargets.putIfAbsent(join.target().withoutSubscription(), join.reason());
  }

  /** An optional link, as an unknown reference if the input does not tell whether there is one. */
  public static <R, T extends Resource> Optional<Ref<T>> link(
      R owner, Attribute<R, Optional<Ref<T>>> attribute, ResourceType<T> type) {
    return attribute.isKnown(owner) ? attribute.get(owner) : Optional.of(Ref.unknown(type));
  }

  /** Why there may be resources of a type that the topology does not describe. */
  public Optional<String> more(ResourceType<?> type) {
    return Optional.ofNullable(undescribedByType.get(type));
  }

  /** Why a resource may have children of a type that the topology does not describe. */
  public Optional<String> moreChildren(Ref<?> parent, ResourceType<?> type) {
    RefStatus status = status(parent);
    boolean listed = type.isInline() && topology.find(parent).isPresent();
    if (!listed && (status == RefStatus.EXTERNAL || status == RefStatus.UNKNOWN)) {
      return Optional.of(why(parent));
    }
    if (!type.isInline()) {
      return lookUp(undescribed, type, Optional.of(parent));
    }
    return topology
        .find(parent)
        .filter(found -> !found.knows(type.holder().orElseThrow()) || lacksRequired(found, type))
        .map(found -> "the " + type + "s of " + named(parent) + " are not known");
  }

  /**
   * Azure has no gateway without a listener and a rule, so an input that shows none left them out.
   */
  private static boolean lacksRequired(Resource parent, ResourceType<?> type) {
    return parent instanceof ApplicationGateway gateway
        && ((type == APP_GATEWAY_LISTENER && gateway.listeners().isEmpty())
            || (type == APP_GATEWAY_RULE && gateway.rules().isEmpty()));
  }

  /**
   * Why more resources of a type may refer to a target than are known to. Where both are children
   * of one type, such as a rule and a pool, only those of the target's own parent count.
   */
  public Optional<String> moreReferrers(Ref<?> target, ResourceType<?> type) {
    Map<Place, String> links = unknownLinks.computeIfAbsent(type, this::findUnknownLinks);
    Optional<Ref<?>> parent = target.parent().filter(id -> areSiblings(type, target.type()));
    return lookUp(links, target.type(), parent)
        .or(() -> parent.isPresent() ? moreChildren(parent.get(), type) : more(type));
  }

  private Map<Place, String> findUnknownLinks(ResourceType<?> type) {
    Map<Place, String> links = new HashMap<>();
    for (Resource resource : topology.all(type)) {
      List<ResourceType<?>> linked = new ArrayList<>(0);
      for (Ref<?> link : resource.references()) {
        if (link.isUnknown()) {
          linked.add(link.type());
        }
      }
      resource
          .unknownAttributes()
          .forEach(name -> type.attribute(name).ifPresent(it -> addTargets(it, linked)));
      for (ResourceType<?> target : linked) {
        Optional<Ref<?>> parent = resource.id().parent().filter(id -> areSiblings(type, target));
        links.computeIfAbsent(
            new Place(target, parent.map(Ref::withoutSubscription)),
            unused -> unknownLink(resource, target));
      }
    }
    return links;
  }

  /** The types that an attribute, or the values that it holds, can refer to. */
  private static void addTargets(Attribute<?, ?> attribute, List<ResourceType<?>> targets) {
    attribute.target().ifPresent(targets::add);
    attribute
        .nestedType()
        .ifPresent(nested -> nested.attributes().forEach(it -> addTargets(it, targets)));
  }

  private String unknownLink(Resource resource, ResourceType<?> target) {
    return resource instanceof ScaleSet
        ? "the pools of " + named(resource.id()) + " are not known"
        : "the "
            + (target == POOL ? "pool" : target)
            + " of "
            + named(resource.id())
            + " is not known";
  }

  private static boolean areSiblings(ResourceType<?> one, ResourceType<?> other) {
    return one.parent().equals(other.parent());
  }

  private static Optional<String> lookUp(
      Map<Place, String> reasons, ResourceType<?> type, Optional<Ref<?>> parent) {
    return reasons.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(reasons.get(new Place(type, parent.map(Ref::withoutSubscription))))
            .or(() -> Optional.ofNullable(reasons.get(new Place(type, Optional.empty()))));
  }

  /** Why a public IP may be held by a frontend or a NIC that is not known to hold it. */
  public Optional<String> moreHolders(Ref<PublicIp> address) {
    return Stream.of(FRONTEND, IP_CONFIGURATION, APP_GATEWAY_FRONTEND, FIREWALL)
        .flatMap(type -> moreReferrers(address, type).stream())
        .findFirst()
        .or(() -> passedOver(PassedOver.PUBLIC_IP_OWNER));
  }

  /** Why more may join a pool, a NAT rule or a NAT pool than is known to. */
  public Optional<String> moreMembers(Ref<?> target) {
    RefStatus status = status(target);
    return status == RefStatus.EXTERNAL || status == RefStatus.UNKNOWN
        ? Optional.of(why(target))
        : undecidedMembers(target);
  }

  /** The same, leaving aside that the target itself may be managed elsewhere. */
  public Optional<String> undecidedMembers(Ref<?> target) {
    Optional<String> open =
        openTargets.isEmpty()
            ? Optional.empty()
            : Optional.ofNullable(
                openTargets.getOrDefault(
                    target.withoutSubscription(), openTargets.get(Ref.unknown(target.type()))));
    if (target.type() == POOL) {
      open = open.or(() -> passedOver(PassedOver.POOL_MEMBER));
    }
    return target.type() == NAT_RULE ? open : open.or(() -> moreReferrers(target, SCALE_SET));
  }

  /** Why there may be more associations than are known. */
  public Optional<String> moreAssociations() {
    return openAssociations.values().stream()
        .findFirst()
        .or(() -> passedOver(PassedOver.ANY_RESOURCE));
  }

  /** Why a NIC or a target may have more associations than are known. */
  public Optional<String> moreAssociations(Ref<?> end) {
    return Optional.ofNullable(
            openAssociations.getOrDefault(
                end.withoutSubscription(), openAssociations.get(Ref.unknown(end.type()))))
        .or(() -> passedOver(PassedOver.ANY_RESOURCE));
  }

  /** Whether the input may hold memberships that it does not pin down. */
  public boolean mayHideMembers() {
    return !openJoins.isEmpty() || undecidedMembers(Ref.unknown(POOL)).isPresent();
  }

  /** Whether a membership that the input does not pin down could turn out to be this one. */
  public boolean couldJoin(Ref<Nic> nic, Ref<?> target) {
    return Stream.of(nic.withoutSubscription(), Ref.unknown(NIC))
        .anyMatch(
            one ->
                openEnds.contains(List.of(one, target.withoutSubscription()))
                    || openEnds.contains(List.of(one, Ref.unknown(target.type()))));
  }

  List<OpenJoin> openJoins() {
    return openJoins;
  }

  /** Why something unplaced could turn out to be this resource, or one of its parents. */
  public Optional<String> couldBeUnplaced(Ref<?> id) {
    if (unplaced.isEmpty()) {
      return Optional.empty();
    }
    for (String name : List.of(Names.fold(id.name()), ANY)) {
      for (String root :
          id.parent().isPresent() ? List.of(rootName(id), ANY) : List.of(WHICHEVER)) {
        String reason = unplaced.get(new Outline(id.type(), name, root));
        if (reason != null) {
          return Optional.of(reason);
        }
      }
    }
    return id.parent().flatMap(this::couldBeUnplaced);
  }

  private static String rootName(Ref<?> id) {
    return id.parent().map(Gaps::rootName).orElseGet(() -> Names.fold(id.name()));
  }

  /** As {@link Topology#status}, but a name that something unplaced could bear does not dangle. */
  public RefStatus status(Ref<?> reference) {
    RefStatus status = topology.status(reference);
    return status == RefStatus.DANGLING && couldBeUnplaced(reference).isPresent()
        ? RefStatus.UNKNOWN
        : status;
  }

  /** Why a resource that the reader passed over may have that effect. */
  public Optional<String> passedOver(PassedOver effect) {
    return Optional.ofNullable(passedOver.get(effect));
  }

  /** Why a reference that is not resolved tells too little. */
  public String why(Ref<?> reference) {
    return switch (topology.status(reference)) {
      case UNKNOWN -> "a " + reference.type() + " that it depends on is not known";
      case DANGLING ->
          couldBeUnplaced(reference).orElseGet(() -> named(reference) + " is not defined");
      case EXTERNAL, RESOLVED -> named(reference) + " is managed elsewhere";
    };
  }

  /** Why something unplaced tells too little. */
  public static String why(Unplaced unplaced) {
    return unplaced.origin() + " is not fully known";
  }

  /** Such as {@code load balancer app-lb}. */
  public String named(Ref<?> id) {
    return id.type() + " " + topology.displayName(id);
  }
}
