package io.github.aztopo.model;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.ImmutableSortedMultiset;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.plumbing.ModelAccess;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Queries;
import io.github.aztopo.traffic.TrafficGraph;
import io.github.aztopo.unknown.UnknownReads;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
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
 * They take a resource or a reference to it. A short name is {@linkplain #resolve resolved}, and
 * one that matches nothing is an {@link InputException}.
 *
 * <p>An edit gives a new topology, and takes about as long as building one:
 *
 * <pre>{@code
 * topology.update(VM, "web-3", vm -> vm.withTag("slot", "green")).without(VM, "web-1");
 * }</pre>
 */
public final class Topology {
  static {
    TrafficGraph.keptBy(Topology::traffic);
    ModelAccess.install(new PackageAccess());
  }

  private final ResourceIndex index;
  private final ImmutableList<Association> associations;
  private final ReadingNotes notes;
  private final Defaults defaults;

  private final Supplier<TrafficGraph> traffic = Suppliers.memoize(() -> new TrafficGraph(this));

  Topology(
      ResourceIndex index,
      ImmutableList<Association> associations,
      ReadingNotes notes,
      Defaults defaults) {
    this.defaults = defaults;
    this.index = index;
    this.associations = associations;
    this.notes = notes;
  }

  /**
   * An index holds only what is known, so a user's lambda has to be told that there may be more.
   */
  private void watch(Function<Gaps, Optional<String>> mayBeMore) {
    if (UnknownReads.isWatching()) {
      Queries.report(() -> mayBeMore.apply(traffic().gaps()));
    }
  }

  private TrafficGraph traffic() {
    return traffic.get();
  }

  /** An empty builder. */
  public static Builder builder() {
    return new Builder(new Draft(Defaults.NONE));
  }

  /**
   * Several inputs as one. A definition beats a data source, and equal definitions merge.
   *
   * @throws InputException if two define one resource differently
   */
  public static Topology merge(Iterable<Topology> inputs) {
    return Merging.merge(ImmutableList.copyOf(inputs), Merging.STRICTLY);
  }

  /**
   * A builder that holds everything in this topology. What you add to it gets the defaults that
   * this topology was built with, and its subscription if it has just one.
   */
  public Builder toBuilder() {
    return new Builder(draft());
  }

  /**
   * This topology with one resource changed. An inline child that the change leaves out is
   * {@linkplain #without(Ref) removed}.
   *
   * @throws InputException if there is no such resource, or the change renames it
   */
  public <T extends Resource> Topology update(
      ResourceType<T> type, String name, UnaryOperator<T> change) {
    return update(Ref.parse(type, name), change);
  }

  /** The same for the resource that a reference means. */
  public <T extends Resource> Topology update(Ref<T> id, UnaryOperator<T> change) {
    T old = get(id);
    return new Edit(this).replace(old, change.apply(old)).apply();
  }

  /** The same for every resource of a type, in one pass. Return a resource to leave it as it is. */
  public <T extends Resource> Topology updateAll(ResourceType<T> type, UnaryOperator<T> change) {
    Edit edit = new Edit(this);
    all(type).forEach(old -> edit.replace(old, change.apply(old)));
    return edit.apply();
  }

  /**
   * This topology with a resource in place of the one of that name. To add one, use {@link
   * #toBuilder}.
   *
   * @throws InputException if there is no such resource
   */
  public Topology replace(Resource replacement) {
    return new Edit(this).replace(get(replacement.id()), replacement).apply();
  }

  /**
   * This topology less a resource, its children and their associations. Other references to them
   * {@linkplain RefStatus#DANGLING dangle}, for the rules to report. As in Azure, a VM leaves its
   * NICs behind.
   *
   * @throws InputException if there is no such resource
   */
  public Topology without(Ref<?> removed) {
    Ref<?> id = index.names.meaning(removed, "");
    if (id == null) {
      throw new InputException(index.names.absence(removed));
    }
    return new Edit(this).remove(resolve(id)).apply();
  }

  /** The same for the resource with this name, path or full ID. */
  public Topology without(ResourceType<?> type, String name) {
    return without(Ref.parse(type, name));
  }

  /** This topology and those associations. One that it already has keeps its origin. */
  public Topology with(Iterable<Association> added) {
    List<Association> all = new ArrayList<>(associations);
    all.addAll(Assembly.link(index.names, added, ""));
    return new Topology(index, Assembly.sortedOnce(all), notes, defaults);
  }

  /** This topology less the associations that match. */
  public Topology without(Predicate<Association> removed) {
    return new Topology(
        index,
        associations.stream().filter(removed.negate()).collect(toImmutableList()),
        notes,
        defaults);
  }

  /** This topology less the unplaced declarations that match. */
  Topology withoutUnplaced(Predicate<Unplaced> removed) {
    ImmutableList<Unplaced> kept =
        unplaced().stream().filter(removed.negate()).collect(toImmutableList());
    return new Topology(
        index, associations, new ReadingNotes(kept, skipped(), warnings()), defaults);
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
    ResourceType.values().forEach(type -> watch(gaps -> gaps.more(type)));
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
    watch(gaps -> gaps.more(type));
    return index.all(type);
  }

  /** Every association. */
  public ImmutableList<Association> associations() {
    watch(Gaps::moreAssociations);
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
    return get(Ref.parse(type, name));
  }

  /** The same for the resource that a reference means. */
  public <T extends Resource> T get(Ref<T> reference) {
    Ref<T> id = resolve(reference);
    return find(id)
        .orElseThrow(
            () ->
                new InputException(
                    "The "
                        + id.type()
                        + " "
                        + id
                        + " is outside this topology. Add the input that defines it."));
  }

  /**
   * The resource that a reference means, if the topology defines or describes it.
   *
   * @throws InputException if it is a short name that could mean several
   */
  public <T extends Resource> Optional<T> find(Ref<T> id) {
    Optional<T> exact = index.find(id);
    return exact.isPresent() ? exact : index.find(meant(id));
  }

  /** Every ID that a short name could mean, external ones included. */
  public <T extends Resource> ImmutableList<Ref<T>> candidates(Ref<T> name) {
    return index.names.candidates(name);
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
      throw new InputException(index.names.absence(name));
    }
    return id;
  }

  /** What is known of the target of a reference. */
  public RefStatus status(Ref<?> reference) {
    RefStatus status = index.names.status(reference);
    return status == RefStatus.RESOLVED ? status : index.names.status(meant(reference));
  }

  /** Where a resource was defined, described or declared external. */
  public Optional<Origin> originOf(Ref<?> id) {
    External declaration = index.names.declaration(meant(id));
    return declaration != null ? declaration.origin() : find(id).flatMap(Resource::origin);
  }

  /** {@code NAME} or {@code PARENT/NAME}, with the group or as a full ID if that is not unique. */
  public String displayName(Ref<?> id) {
    return index.names.displayName(id);
  }

  /** A resource's children of one type: {@code children(lb, POOL)}. */
  public <T extends Resource> ImmutableList<T> children(Ref<?> parent, ResourceType<T> type) {
    Ref<?> id = known(parent);
    watch(gaps -> gaps.moreChildren(id, type));
    return index.children(id, type);
  }

  /** The same, given the resource. */
  public <T extends Resource> ImmutableList<T> children(Resource parent, ResourceType<T> type) {
    return children(parent.id(), type);
  }

  /**
   * The resources of one type that refer to a target: {@code referrers(probe,
   * LOAD_BALANCING_RULE)}.
   */
  public <T extends Resource> ImmutableList<T> referrers(Ref<?> target, ResourceType<T> type) {
    Ref<?> id = known(target);
    watch(gaps -> gaps.moreReferrers(id, type));
    return index.referrers(id, type);
  }

  /** The same, given the resource. */
  public <T extends Resource> ImmutableList<T> referrers(Resource target, ResourceType<T> type) {
    return referrers(target.id(), type);
  }

  /** Those of a VM's NICs that the topology holds, in the VM's order. */
  public ImmutableList<Nic> nicsOf(Vm vm) {
    ImmutableList.Builder<Nic> nics = ImmutableList.builderWithExpectedSize(vm.nics().size());
    own(vm).nics().forEach(nic -> find(nic).ifPresent(nics::add));
    return nics.build();
  }

  /** The same, given a reference. */
  public ImmutableList<Nic> nicsOf(Ref<Vm> vm) {
    return nicsOf(get(vm));
  }

  /** The VMs that a NIC is attached to. Azure allows at most one. */
  public ImmutableList<Vm> vmsOf(Ref<Nic> nic) {
    return referrers(nic, VM);
  }

  /** The same, given the resource. */
  public ImmutableList<Vm> vmsOf(Nic nic) {
    return vmsOf(nic.id());
  }

  /** The pools that a VM is in, through any NIC, by association or by address. */
  public ImmutableSet<Ref<BackendPool>> poolsOf(Vm vm) {
    return traffic().queries().poolsOf(own(vm));
  }

  /** The same, given a reference. */
  public ImmutableSet<Ref<BackendPool>> poolsOf(Ref<Vm> vm) {
    return poolsOf(get(vm));
  }

  /** The load balancers whose pools a VM is in. A NAT rule alone does not count. */
  public ImmutableSet<Ref<LoadBalancer>> loadBalancersOf(Vm vm) {
    return traffic().queries().loadBalancersOf(own(vm));
  }

  /** The same, given a reference. */
  public ImmutableSet<Ref<LoadBalancer>> loadBalancersOf(Ref<Vm> vm) {
    return loadBalancersOf(get(vm));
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
    watch(gaps -> gaps.moreAssociations(known(nic)));
    return traffic().members().associationsOf(known(nic));
  }

  /** The same, given the resource. */
  public ImmutableList<Association> associationsOf(Nic nic) {
    return associationsOf(nic.id());
  }

  /** The associations that join a pool or a NAT rule. */
  public ImmutableList<Association> associationsTo(Ref<? extends AssociationTarget> target) {
    watch(gaps -> gaps.moreAssociations(known(target)));
    return traffic().members().associationsTo(known(target));
  }

  /** The same, given the resource. */
  public ImmutableList<Association> associationsTo(AssociationTarget target) {
    return associationsTo(target.id());
  }

  /** Everything that a pool holds. */
  public PoolMembers membersOf(Ref<BackendPool> pool) {
    return traffic().queries().membersOf(known(pool));
  }

  /** The same, given the resource. */
  public PoolMembers membersOf(BackendPool pool) {
    return membersOf(pool.id());
  }

  /** The VMs in a pool, by association or by address, or those that a NAT rule reaches. */
  public ImmutableList<Vm> vmsIn(Ref<? extends AssociationTarget> target) {
    return traffic().queries().vmsIn(known(target));
  }

  /** The same, given the resource. */
  public ImmutableList<Vm> vmsIn(AssociationTarget target) {
    return vmsIn(target.id());
  }

  /** The IP configurations that have an IP-based member's address in its network. */
  public ImmutableList<IpConfiguration> holdersOf(PoolAddress member) {
    return traffic().queries().holdersOf(member);
  }

  /** The same, given a reference. */
  public ImmutableList<IpConfiguration> holdersOf(Ref<PoolAddress> member) {
    return holdersOf(get(member));
  }

  /** The IP configurations, scale sets and private frontends in a subnet. */
  public ImmutableList<Resource> occupantsOf(Ref<Subnet> subnet) {
    return ImmutableList.copyOf(
        Iterables.concat(
            referrers(subnet, IP_CONFIGURATION),
            referrers(subnet, SCALE_SET),
            referrers(subnet, FRONTEND)));
  }

  /** The same, given the resource. */
  public ImmutableList<Resource> occupantsOf(Subnet subnet) {
    return occupantsOf(subnet.id());
  }

  /** The frontends from which load-balancing rules and NAT ranges lead into a pool. */
  public ImmutableSet<Ref<Frontend>> frontendsOf(Ref<BackendPool> pool) {
    return traffic().queries().frontendsOf(known(pool));
  }

  /** The same, given the resource. */
  public ImmutableSet<Ref<Frontend>> frontendsOf(BackendPool pool) {
    return frontendsOf(pool.id());
  }

  /** The ways in to a VM: its NICs' own public IPs, and the frontends whose rules reach it. */
  public ImmutableSet<Ref<?>> entriesOf(Vm vm) {
    return traffic().queries().entriesOf(own(vm));
  }

  /** The same, given a reference. */
  public ImmutableSet<Ref<?>> entriesOf(Ref<Vm> vm) {
    return entriesOf(get(vm));
  }

  /** Those of a VM's {@linkplain #entriesOf entries} that are known to face the internet. */
  public ImmutableSet<Ref<?>> publicEntriesOf(Vm vm) {
    return traffic().queries().publicEntriesOf(own(vm));
  }

  /** The same, given a reference. */
  public ImmutableSet<Ref<?>> publicEntriesOf(Ref<Vm> vm) {
    return publicEntriesOf(get(vm));
  }

  /**
   * What traffic to an endpoint, profile, public IP, frontend, rule or pool can pass through or end
   * at: nested profiles and their endpoints, public IPs, frontends, rules, pools, VMs, scale sets.
   */
  public ImmutableList<Resource> downstreamOf(Resource start) {
    return traffic().queries().downstreamOf(known(start.id()));
  }

  /** The same, given a reference. */
  public ImmutableList<Resource> downstreamOf(Ref<?> start) {
    return downstreamOf(get(start));
  }

  /** A frontend's address family, which for a public one is its public IP's. Empty if unknown. */
  public Optional<IpVersion> versionOf(Frontend frontend) {
    if (frontend.isPublic()) {
      return frontend.publicIp().flatMap(this::find).flatMap(ip -> ifKnown(PublicIp.VERSION, ip));
    }
    return ifKnown(Frontend.VERSION, frontend);
  }

  /** The same, given a reference. */
  public Optional<IpVersion> versionOf(Ref<Frontend> frontend) {
    return versionOf(get(frontend));
  }

  private static <R, V> Optional<V> ifKnown(Attribute<R, V> attribute, R owner) {
    return Optional.of(attribute.get(owner)).filter(value -> attribute.isKnown(owner));
  }

  /** The ID that a name means, or the name itself if it matches nothing. */
  private <T extends Resource> Ref<T> meant(Ref<T> name) {
    return name.isUnknown()
        ? name
        : Objects.requireNonNullElse(index.names.meaning(name, ""), name);
  }

  /** The same, but a name that someone wrote must match. A dangling reference need not. */
  private <T extends Resource> Ref<T> known(Ref<T> name) {
    boolean written = !name.isFromTopology() && !name.hasSubscription();
    return written ? resolve(name) : meant(name);
  }

  /** A VM as this topology completed it, if it is given as it was before it was added. */
  private Vm own(Vm vm) {
    return index.names.exact(vm.id()) != null ? vm : find(known(vm.id())).orElse(vm);
  }

  Draft draft() {
    Set<Optional<String>> subscriptions = new HashSet<>();
    resources().forEach(resource -> subscriptions.add(resource.id().subscription()));
    externals().forEach(external -> subscriptions.add(external.id().subscription()));
    String only = subscriptions.size() == 1 ? subscriptions.iterator().next().orElse("") : "";
    return new Draft(defaults.over(Defaults.NONE.withSubscription(only)))
        .copy(this, new Rewrite() {});
  }

  Defaults defaults() {
    return defaults;
  }

  // Both Jackson 2 and Jackson 3 honour these annotations, and can map plain values.
  @JsonValue
  Map<String, Object> toPlainValues() {
    return TopologyJson.toPlainValues(this);
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Topology fromPlainValues(Map<String, Object> values) {
    return TopologyJson.fromPlainValues(values);
  }

  NameIndex names() {
    return index.names;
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
    final Draft draft;

    private Builder(Draft draft) {
      this.draft = draft;
    }

    /** Sets the subscription of the resources that state none. */
    @CanIgnoreReturnValue
    public Builder subscription(String subscription) {
      draft.defaults = draft.defaults.withSubscription(requireNonNull(subscription));
      return this;
    }

    /** Sets the resource group of the resources that state none. */
    @CanIgnoreReturnValue
    public Builder resourceGroup(String resourceGroup) {
      draft.defaults = draft.defaults.withResourceGroup(requireNonNull(resourceGroup));
      return this;
    }

    /** Sets the region of the resources that state none. */
    @CanIgnoreReturnValue
    public Builder region(String region) {
      draft.defaults = draft.defaults.withRegion(Region.of(region));
      return this;
    }

    /** Puts a tag on every top-level resource that does not set it. */
    @CanIgnoreReturnValue
    public Builder tag(String name, String value) {
      draft.defaults = draft.defaults.withTag(name, value);
      return this;
    }

    /**
     * Adds resources that have a default resource group and region of their own. Their short names
     * mean a resource of that group before one elsewhere, so each region can use the same names.
     *
     * @param contents is given a builder, on which further defaults hold for these resources alone
     */
    @CanIgnoreReturnValue
    public Builder in(String resourceGroup, String region, Consumer<Builder> contents) {
      Draft scope = new Draft(Defaults.NONE);
      contents.accept(new Builder(scope).resourceGroup(resourceGroup).region(region));
      draft.scopes.add(scope);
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
      draft.resources.add(requireNonNull(resource));
      return this;
    }

    /** Adds an association that exists already. */
    @CanIgnoreReturnValue
    public Builder add(Association association) {
      draft.associations.add(requireNonNull(association));
      return this;
    }

    /** Declares that a resource exists elsewhere. A definition of it wins. */
    @CanIgnoreReturnValue
    public Builder add(External external) {
      draft.externals.add(requireNonNull(external));
      return this;
    }

    /** Records something that has no identity yet. */
    @CanIgnoreReturnValue
    public Builder add(Unplaced declaration) {
      draft.unplaced.add(requireNonNull(declaration));
      return this;
    }

    /** Adds resources. */
    @CanIgnoreReturnValue
    public Builder addAll(Iterable<? extends Resource> added) {
      added.forEach(this::add);
      return this;
    }

    /**
     * The topology, with every short name resolved. A name that matches nothing stays as a
     * {@linkplain RefStatus#DANGLING dangling} reference for the rules to report.
     *
     * @throws InputException with every duplicate identity, ambiguous name and missing group
     */
    public Topology build() {
      return draft.assemble(null);
    }
  }
}
