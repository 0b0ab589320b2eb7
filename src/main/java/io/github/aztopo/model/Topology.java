package io.github.aztopo.model;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.DoNotCall;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A set of Azure network resources and the associations between them, indexed in both directions.
 *
 * <pre>{@code
 * Topology topology = Topology.builder().resourceGroup("shop").region("eastus")
 *     .add(VirtualNetwork.named("vnet").addPrefix("10.0.0.0/16"))
 *     .add(Subnet.named("vnet/web").addPrefix("10.0.1.0/24"))
 *     .add(Nic.named("web-1-nic").inSubnet("web"))
 *     .add(Vm.named("web-1").addNic("web-1-nic"))
 *     .build();
 *
 * topology.nicsOf(topology.get(ResourceType.VM, "web-1"));
 * }</pre>
 *
 * <p>It is immutable and thread-safe. Every result is in the order of {@link Ref}, whatever the
 * order of the input, except that frontends, IP configurations and a VM's NICs keep their own.
 * Queries return what is known: {@link #status} and {@link #unplaced} tell where more may exist.
 * They take a short name as {@link #resolve} does, except that one that matches nothing has an
 * empty result.
 */
public final class Topology {
  static {
    TrafficGraph.keptBy(Topology::traffic);
  }

  private final ResourceIndex index;
  private final ImmutableList<Association> associations;
  private final ReadingNotes notes;
  private final QueryWatch watch;
  private final Supplier<TrafficGraph> traffic = Suppliers.memoize(() -> new TrafficGraph(this));

  Topology(ResourceIndex index, ImmutableList<Association> associations, ReadingNotes notes) {
    this.index = index;
    this.associations = associations;
    this.notes = notes;
    this.watch = new QueryWatch(index, associations, notes.unplaced());
  }

  private TrafficGraph traffic() {
    return traffic.get();
  }

  /** An empty builder. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Several inputs as one. A definition beats a data source, and equal definitions merge.
   *
   * @throws InputException if two define one resource differently
   */
  public static Topology merge(Iterable<Topology> inputs) {
    return merge(inputs, Merging.STRICTLY);
  }

  /**
   * The same, with your own judgement of two definitions of one resource that are not equal. Where
   * they merge, the one with a Terraform address is kept, or else the earlier.
   *
   * @param differences gives the ways in which the two conflict, in words, or none to merge them
   */
  public static Topology merge(
      Iterable<Topology> inputs, BiFunction<Resource, Resource, List<String>> differences) {
    return Merging.merge(ImmutableList.copyOf(inputs), differences);
  }

  /** A builder that holds everything in this topology. */
  public Builder toBuilder() {
    return Merging.copy(this, new Rewrite() {}, builder());
  }

  /** This topology and those associations. One that it already has keeps its origin. */
  public Topology with(Iterable<Association> added) {
    return new Topology(
        index, Assembly.link(index.directory, Iterables.concat(associations, added)), notes);
  }

  /** This topology less the associations that match. */
  public Topology without(Predicate<Association> removed) {
    return new Topology(
        index, associations.stream().filter(removed.negate()).collect(toImmutableList()), notes);
  }

  /** This topology less the unplaced declarations that match. */
  public Topology withoutUnplaced(Predicate<Unplaced> removed) {
    ImmutableList<Unplaced> kept =
        unplaced().stream().filter(removed.negate()).collect(toImmutableList());
    return new Topology(index, associations, new ReadingNotes(kept, skipped(), warnings()));
  }

  /** This topology, with that subscription on every resource that states none. */
  public Topology withSubscription(String subscription) {
    return Merging.assignSubscriptions(this, id -> Optional.of(subscription));
  }

  /**
   * This topology, with each resource that states no subscription given that of its namesake in
   * {@code other}, so that the two can be compared.
   *
   * @throws InputException if a resource has namesakes in several subscriptions
   */
  public Topology withSubscriptionsOf(Topology other) {
    return Merging.align(this, List.of(other));
  }

  /** Every resource, frontends and IP configurations included. */
  public ImmutableList<Resource> resources() {
    ResourceType.values().forEach(watch::all);
    return index.all();
  }

  /** Whether it holds no resource, no association and nothing unplaced. */
  public boolean isEmpty() {
    return ResourceType.values().stream().allMatch(type -> all(type).isEmpty())
        && associations.isEmpty()
        && unplaced().isEmpty();
  }

  /** Every resource of a type. */
  public <T extends Resource> ImmutableList<T> all(ResourceType<T> type) {
    watch.all(type);
    return index.all(type);
  }

  /** Every association. */
  public ImmutableList<Association> associations() {
    watch.associations();
    return associations;
  }

  /** The resources that are declared to exist elsewhere and not described. */
  public ImmutableList<External> externals() {
    return index.externals;
  }

  /** What the input declares without an identity. */
  public ImmutableList<Unplaced> unplaced() {
    return notes.unplaced();
  }

  /** How many resources of each type the reader passed over. No part of equality. */
  public ImmutableSortedMultiset<String> skipped() {
    return notes.skipped();
  }

  /**
   * What the reader wants its user to know, such as that a page is missing. No part of equality.
   */
  public ImmutableList<String> warnings() {
    return notes.warnings();
  }

  /**
   * The resource with this name, path or full ID.
   *
   * @throws InputException if there is none, or the name is ambiguous
   */
  public <T extends Resource> T get(ResourceType<T> type, String name) {
    Ref<T> id = resolve(Ref.parse(type, name));
    return find(id)
        .orElseThrow(
            () ->
                new InputException(
                    "The "
                        + type
                        + " "
                        + id
                        + " is outside this topology. Add the input that defines it."));
  }

  /** The resource with exactly this ID, if the topology defines or describes it. */
  public <T extends Resource> Optional<T> find(Ref<T> id) {
    return index.find(id);
  }

  /** Every ID that a short name could mean, external ones included. */
  public <T extends Resource> ImmutableList<Ref<T>> candidates(Ref<T> name) {
    return index.directory.candidates(name);
  }

  /**
   * The one ID that a name means, which may be external.
   *
   * @throws InputException if there are several, listing them, or none, offering the nearest
   */
  @CanIgnoreReturnValue
  public <T extends Resource> Ref<T> resolve(Ref<T> name) {
    Ref<T> id = meant(name);
    if (status(id) == RefStatus.DANGLING) {
      throw new InputException(index.directory.absence(name));
    }
    return id;
  }

  /** What is known of the target of a reference. */
  public RefStatus status(Ref<?> reference) {
    RefStatus status = index.directory.status(reference);
    return status == RefStatus.DANGLING ? index.directory.status(meant(reference)) : status;
  }

  /** Where a resource was defined, described or declared external. */
  public Optional<Origin> originOf(Ref<?> id) {
    External declaration = index.directory.declaration(id);
    return declaration != null ? declaration.origin() : find(id).flatMap(Resource::origin);
  }

  /** {@code NAME} or {@code PARENT/NAME}, with the group or as a full ID if that is not unique. */
  public String displayName(Ref<?> id) {
    return index.directory.displayName(id);
  }

  /** A resource's children of one type: {@code children(lb.id(), POOL)}. */
  public <T extends Resource> ImmutableList<T> children(Ref<?> parent, ResourceType<T> type) {
    Ref<?> id = meant(parent);
    watch.children(id, type);
    return index.children(id, type);
  }

  /**
   * The resources of one type that refer to a target: {@code referrers(probe.id(),
   * LOAD_BALANCING_RULE)}.
   */
  public <T extends Resource> ImmutableList<T> referrers(Ref<?> target, ResourceType<T> type) {
    Ref<?> id = meant(target);
    watch.referrers(id, type);
    return index.referrers(id, type);
  }

  /** Those of a VM's NICs that the topology holds, in the VM's order. */
  public ImmutableList<Nic> nicsOf(Vm vm) {
    ImmutableList.Builder<Nic> nics = ImmutableList.builderWithExpectedSize(vm.nics().size());
    vm.nics().forEach(nic -> find(nic).ifPresent(nics::add));
    return nics.build();
  }

  /** The VMs that a NIC is attached to. Azure allows at most one. */
  public ImmutableList<Vm> vmsOf(Ref<Nic> nic) {
    return referrers(nic, VM);
  }

  /** The pools that a VM is in, through any NIC, by association or by address. */
  public ImmutableSet<Ref<BackendPool>> poolsOf(Vm vm) {
    return traffic().queries().poolsOf(vm);
  }

  /** The load balancers whose pools a VM is in. A NAT rule alone does not count. */
  public ImmutableSet<Ref<LoadBalancer>> loadBalancersOf(Vm vm) {
    return traffic().queries().loadBalancersOf(vm);
  }

  /** The pools of each NIC that is in any, by association or by address. */
  public ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>> nicToPool() {
    return traffic().queries().nicToPool();
  }

  /** The same facts as {@link #nicToPool}, by VM and load balancer. */
  public ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>> vmToLoadBalancer() {
    return traffic().queries().vmToLoadBalancer();
  }

  /** The associations of a NIC's IP configurations. */
  public ImmutableList<Association> associationsOf(Ref<Nic> nic) {
    watch.associationsAt(meant(nic));
    return traffic().members().associationsOf(meant(nic));
  }

  /** The associations that join a pool or a NAT rule. */
  public ImmutableList<Association> associationsTo(Ref<? extends AssociationTarget> target) {
    watch.associationsAt(meant(target));
    return traffic().members().associationsTo(meant(target));
  }

  /** Everything that a pool holds. */
  public PoolMembers membersOf(Ref<BackendPool> pool) {
    return traffic().queries().membersOf(meant(pool));
  }

  /** The VMs in a pool, by association or by address, or those that a NAT rule reaches. */
  public ImmutableList<Vm> vmsIn(Ref<? extends AssociationTarget> target) {
    return traffic().queries().vmsIn(meant(target));
  }

  /** The IP configurations that have an IP-based member's address in its network. */
  public ImmutableList<IpConfiguration> holdersOf(PoolAddress member) {
    return traffic().addresses().holdersOf(member);
  }

  /** The IP configurations, scale sets and private frontends in a subnet. */
  public ImmutableList<Resource> occupantsOf(Ref<Subnet> subnet) {
    return ImmutableList.copyOf(
        Iterables.concat(
            referrers(subnet, IP_CONFIGURATION),
            referrers(subnet, SCALE_SET),
            referrers(subnet, FRONTEND)));
  }

  /** The frontends from which load-balancing rules and NAT ranges lead into a pool. */
  public ImmutableSet<Ref<Frontend>> frontendsOf(Ref<BackendPool> pool) {
    return traffic().queries().frontendsOf(meant(pool));
  }

  /** The ways in to a VM: its NICs' own public IPs, and the frontends whose rules reach it. */
  public ImmutableSet<Ref<?>> entriesOf(Vm vm) {
    return traffic().queries().entriesOf(vm);
  }

  /** Those of a VM's {@linkplain #entriesOf entries} that are known to face the internet. */
  public ImmutableSet<Ref<?>> publicEntriesOf(Vm vm) {
    return traffic().queries().publicEntriesOf(vm);
  }

  /**
   * What traffic to an endpoint, profile, public IP, frontend, rule or pool can pass through or end
   * at: nested profiles and their endpoints, public IPs, frontends, rules, pools, VMs, scale sets.
   */
  public ImmutableList<Resource> downstreamOf(Resource start) {
    return traffic().queries().downstreamOf(start.id());
  }

  /** A frontend's address family, which for a public one is its public IP's. Empty if unknown. */
  public Optional<IpVersion> versionOf(Frontend frontend) {
    if (frontend.isPublic()) {
      return frontend.publicIp().flatMap(this::find).flatMap(ip -> ifKnown(PublicIp.VERSION, ip));
    }
    return ifKnown(Frontend.VERSION, frontend);
  }

  private static <R, V> Optional<V> ifKnown(Attribute<R, V> attribute, R owner) {
    return Optional.of(attribute.get(owner)).filter(value -> attribute.isKnown(owner));
  }

  /** The ID that a name means, or the name itself if it matches nothing. */
  private <T extends Resource> Ref<T> meant(Ref<T> name) {
    Ref<T> exact = index.directory.exact(name);
    return exact != null ? exact : new Linking(index.directory, null).resolve(name);
  }

  // Without it a mapper that lacks the module would write {"empty": false} and lose the rest.
  @JsonValue
  @DoNotCall
  Object refuseToSerialize() {
    throw new IllegalStateException("Register new AztopoModule() with this ObjectMapper.");
  }

  Directory directory() {
    return index.directory;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Topology that
        && resources().equals(that.resources())
        && associations.equals(that.associations)
        && externals().equals(that.externals())
        && unplaced().equals(that.unplaced());
  }

  @Override
  public int hashCode() {
    return Objects.hash(resources(), associations);
  }

  @Override
  public String toString() {
    List<String> counts = new ArrayList<>();
    for (ResourceType<?> type : ResourceType.values()) {
      if (!all(type).isEmpty()) {
        counts.add(type.collectionName() + "=" + all(type).size());
      }
    }
    counts.add("associations=" + associations.size());
    return "Topology{" + String.join(", ", counts) + "}";
  }

  /** Collects resources in any order. Its defaults apply to all of them, whenever they are set. */
  public static final class Builder {
    private final List<Resource> resources = new ArrayList<>();
    private final List<External> externals = new ArrayList<>();
    private final List<Association> associations = new ArrayList<>();
    private final Set<Unplaced> unplaced = new LinkedHashSet<>();
    private final Multiset<String> skipped = TreeMultiset.create();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<String, String> tags = new HashMap<>();
    private String subscription = "";
    private String resourceGroup = "";
    private Optional<Region> region = Optional.empty();

    private Builder() {}

    /** Sets the subscription of the resources that state none. */
    @CanIgnoreReturnValue
    public Builder subscription(String subscription) {
      this.subscription = requireNonNull(subscription);
      return this;
    }

    /** Sets the resource group of the resources that state none. */
    @CanIgnoreReturnValue
    public Builder resourceGroup(String resourceGroup) {
      this.resourceGroup = requireNonNull(resourceGroup);
      return this;
    }

    /** Sets the region of the resources that state none. */
    @CanIgnoreReturnValue
    public Builder region(String region) {
      this.region = Optional.of(Region.of(region));
      return this;
    }

    /** Puts a tag on every top-level resource that does not set it. */
    @CanIgnoreReturnValue
    public Builder tag(String name, String value) {
      tags.put(requireNonNull(name), requireNonNull(value));
      return this;
    }

    /** Builds and adds a resource. */
    @CanIgnoreReturnValue
    public Builder add(Resource.Builder resource) {
      return add(resource.build());
    }

    /** Adds a resource. A frontend named {@code LB/NAME} goes after that load balancer's own. */
    @CanIgnoreReturnValue
    public Builder add(Resource resource) {
      resources.add(requireNonNull(resource));
      return this;
    }

    /** Adds an association that exists already. */
    @CanIgnoreReturnValue
    public Builder add(Association association) {
      associations.add(requireNonNull(association));
      return this;
    }

    /** Declares that a resource exists elsewhere. A definition of it wins. */
    @CanIgnoreReturnValue
    public Builder add(External external) {
      externals.add(requireNonNull(external));
      return this;
    }

    /** Records something that has no identity yet. */
    @CanIgnoreReturnValue
    public Builder add(Unplaced declaration) {
      unplaced.add(requireNonNull(declaration));
      return this;
    }

    /** Adds resources. */
    @CanIgnoreReturnValue
    public Builder addAll(Iterable<? extends Resource> added) {
      added.forEach(this::add);
      return this;
    }

    /** Counts resources of a type that is not modelled. */
    @CanIgnoreReturnValue
    public Builder skipped(String type, int count) {
      skipped.add(type, count);
      return this;
    }

    /** Records a warning about the input. */
    @CanIgnoreReturnValue
    public Builder warning(String warning) {
      warnings.add(requireNonNull(warning));
      return this;
    }

    /**
     * The topology, with every short name resolved. A name that matches nothing stays as a
     * {@linkplain RefStatus#DANGLING dangling} reference for the rules to report.
     *
     * @throws InputException with every duplicate identity, ambiguous name and missing group
     */
    public Topology build() {
      return assemble(null);
    }

    /**
     * Builds, merging the definitions of one resource that have no differences. Null merges none.
     */
    Topology assemble(@Nullable BiFunction<Resource, Resource, List<String>> differences) {
      Defaults defaults =
          new Defaults(subscription, resourceGroup, region, ImmutableSortedMap.copyOf(tags));
      ReadingNotes notes =
          new ReadingNotes(
              ImmutableList.sortedCopyOf(comparing(Unplaced::toString), unplaced),
              ImmutableSortedMultiset.copyOf(skipped),
              ImmutableList.copyOf(warnings));
      return new Assembly(defaults, differences, 2 * resources.size())
          .assemble(resources, externals, associations, notes);
    }
  }
}
