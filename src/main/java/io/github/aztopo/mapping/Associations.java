package io.github.aztopo.mapping;

import static com.google.common.collect.ImmutableList.toImmutableList;

import com.fasterxml.jackson.annotation.JsonValue;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.Lists;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Queries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Mapping} derived from a topology, and views of it.
 *
 * <pre>{@code
 * associations.nicToPool();               // who is in which pool
 * associations.vmToLoadBalancer();        // the same facts by VM
 * associations.explain("service-poc-1");  // each rule, and why it passed this VM by
 * topology.with(associations);            // the topology with these memberships too
 * }</pre>
 *
 * <p>It holds the associations that the rules give, whether or not they exist already, and no
 * others. It is immutable and thread-safe, and everything is in the order of {@link Ref}.
 */
public final class Associations implements Iterable<Association> {
  private final Mapping mapping;
  private final Topology topology;
  private final ImmutableList<Association> all;
  private final Supplier<ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>>> nicToPool =
      Suppliers.memoize(this::indexNics);
  private final Supplier<ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>>> vmToLoadBalancer =
      Suppliers.memoize(this::indexVms);

  Associations(Mapping mapping, Topology topology, ImmutableList<Association> all) {
    this.mapping = mapping;
    this.topology = topology;
    this.all = all;
  }

  /** The topology that they were derived from, without them. */
  public Topology topology() {
    return topology;
  }

  /** Each association once, knowing the {@linkplain Association#rule rule} that made it. */
  @JsonValue
  public ImmutableList<Association> all() {
    return all;
  }

  /** The pools of each NIC that joins any. */
  public ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>> nicToPool() {
    return nicToPool.get();
  }

  /**
   * The same facts as {@link #nicToPool}, by VM and load balancer. A NAT pairing alone does not
   * count.
   */
  public ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>> vmToLoadBalancer() {
    return vmToLoadBalancer.get();
  }

  /** The VMs of which no NIC joins a pool or a NAT rule. */
  public ImmutableList<Vm> unmatchedVms() {
    Set<Ref<Nic>> nics = new HashSet<>(Lists.transform(all, Association::nic));
    return topology.all(ResourceType.VM).stream()
        .filter(vm -> Collections.disjoint(nics, vm.nics()))
        .collect(toImmutableList());
  }

  /**
   * What each rule made of a VM or NIC, one line each, for people to read.
   *
   * @param name {@code NAME}, {@code GROUP/NAME}, a full ID or a key; a VM goes before a NIC
   * @throws InputException if it means no VM or NIC, or several
   */
  public String explain(String name) {
    Resource subject = subject(name);
    Set<Ref<?>> watched = new HashSet<>(Set.of(subject.id()));
    if (subject instanceof Vm vm) {
      watched.addAll(vm.nics());
    } else {
      topology.vmsOf(((Nic) subject).id()).forEach(vm -> watched.add(vm.id()));
    }
    Derivation run = new Derivation(topology, watched, null);
    run.run(mapping);
    StringBuilder text =
        new StringBuilder(subject.id().type() + " " + topology.displayName(subject.id()) + "\n");
    for (String line : run.trace().isEmpty() ? List.of("no rule looks at it") : run.trace()) {
      text.append("  ").append(line).append('\n');
    }
    return text.toString();
  }

  @Override
  public Iterator<Association> iterator() {
    return all.iterator();
  }

  /** Equal to others that hold the same associations, whatever rules made them. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Associations that && all.equals(that.all);
  }

  @Override
  public int hashCode() {
    return all.hashCode();
  }

  @Override
  public String toString() {
    return all.toString();
  }

  private ImmutableSetMultimap<Ref<Nic>, Ref<BackendPool>> indexNics() {
    ImmutableSetMultimap.Builder<Ref<Nic>, Ref<BackendPool>> index = ImmutableSetMultimap.builder();
    all.forEach(
        association -> association.pool().ifPresent(pool -> index.put(association.nic(), pool)));
    return index.orderValuesBy(Comparator.naturalOrder()).build();
  }

  private ImmutableSetMultimap<Ref<Vm>, Ref<LoadBalancer>> indexVms() {
    return Queries.byVm(nicToPool(), topology);
  }

  private Resource subject(String name) {
    List<String> known = new ArrayList<>();
    for (ResourceType<?> type : List.of(ResourceType.VM, ResourceType.NIC)) {
      SubjectLookup lookup = new SubjectLookup(topology, type);
      List<Ref<?>> found = lookup.byNameOrKey(name);
      if (found.size() > 1) {
        throw lookup.ambiguity(name, found);
      }
      if (found.size() == 1) {
        return topology.get(type, found.get(0).text());
      }
      topology.all(type).forEach(resource -> known.add(resource.name()));
    }
    throw new InputException(
        "There is no VM or NIC \"" + name + "\"." + Names.suggest(name, known));
  }
}
