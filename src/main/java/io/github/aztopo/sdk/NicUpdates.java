package io.github.aztopo.sdk;

import static java.util.Comparator.comparing;

import com.azure.core.management.SubResource;
import com.azure.core.management.exception.ManagementException;
import com.azure.resourcemanager.network.NetworkManager;
import com.azure.resourcemanager.network.fluent.models.ApplicationSecurityGroupInner;
import com.azure.resourcemanager.network.fluent.models.BackendAddressPoolInner;
import com.azure.resourcemanager.network.fluent.models.InboundNatRuleInner;
import com.azure.resourcemanager.network.fluent.models.NetworkInterfaceInner;
import com.azure.resourcemanager.network.fluent.models.NetworkInterfaceIpConfigurationInner;
import com.azure.resourcemanager.network.models.ApplicationGatewayBackendAddressPool;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes a reconciliation to Azure, where an association is a property of its NIC. */
final class NicUpdates {
  /**
   * The order of writing. A pool gains before it loses, and a NAT rule is free before it is bound.
   */
  private enum Turn {
    FREES_A_NAT_RULE,
    ONLY_JOINS,
    MOVES,
    ONLY_LEAVES
  }

  private record Update(Ref<Nic> id, NetworkInterfaceInner nic, Turn turn) {}

  private static final int MOST_ATTEMPTS = 3;
  private static final int PRECONDITION_FAILED = 412;

  private final ConditionalNics client;
  private final String subscription;
  private final Topology before;
  private final ListMultimap<Ref<Nic>, Association> joins;
  private final ListMultimap<Ref<Nic>, Association> leaves;

  NicUpdates(Reconciliation change, NetworkManager network) {
    this.client = new ConditionalNics(network);
    this.subscription = network.subscriptionId();
    this.before = change.before();
    this.joins = Multimaps.index(change.toAdd(), Association::nic);
    this.leaves = Multimaps.index(change.toRemove(), Association::nic);
  }

  /** Every NIC is read before the first is written, so that a stale change writes nothing. */
  ImmutableList<Ref<Nic>> apply() {
    List<Update> updates = new ArrayList<>();
    for (Ref<Nic> id : new TreeSet<>(Sets.union(joins.keySet(), leaves.keySet()))) {
      prepare(id).ifPresent(updates::add);
    }
    updates.sort(comparing(Update::turn));
    ImmutableList.Builder<Ref<Nic>> written = ImmutableList.builder();
    for (Update update : updates) {
      if (write(update, 1)) {
        written.add(update.id());
      }
    }
    return written.build();
  }

  /** Whether it was written, which it is not if someone else has made the same change. */
  private boolean write(Update update, int attempt) {
    try {
      client.putIfUnchanged(
          update.id().resourceGroup().orElseThrow(), update.id().name(), update.nic());
      return true;
    } catch (ManagementException e) {
      boolean outdated =
          e.getResponse() != null && e.getResponse().getStatusCode() == PRECONDITION_FAILED;
      if (!outdated || attempt == MOST_ATTEMPTS) {
        throw e;
      }
      return prepare(update.id()).map(fresh -> write(fresh, attempt + 1)).orElse(false);
    }
  }

  /** The NIC as Azure has it now with the change made, unless it needs none. */
  private Optional<Update> prepare(Ref<Nic> id) {
    NetworkInterfaceInner nic = fetch(id);
    boolean changed = false;
    for (Association association : joins.get(id)) {
      changed |= set(nic, association, true);
    }
    for (Association association : leaves.get(id)) {
      changed |= set(nic, association, false);
    }
    return changed
        ? Optional.of(new Update(id, nic, turnOf(joins.get(id), leaves.get(id))))
        : Optional.empty();
  }

  private NetworkInterfaceInner fetch(Ref<Nic> id) {
    if (!id.subscription().orElse(subscription).equalsIgnoreCase(subscription)) {
      throw new InputException(
          "The NIC "
              + id
              + " is in the subscription "
              + id.subscription().orElseThrow()
              + ", but the client is for "
              + subscription
              + ". Reconcile one subscription at a time.");
    }
    String group =
        id.resourceGroup()
            .orElseThrow(
                () ->
                    new InputException("There is no NIC \"" + id + "\". Correct its association."));
    return client.get(group, id.name());
  }

  private static Turn turnOf(List<Association> joins, List<Association> leaves) {
    if (leaves.stream().anyMatch(association -> association.natRule().isPresent())) {
      return Turn.FREES_A_NAT_RULE;
    }
    return leaves.isEmpty() ? Turn.ONLY_JOINS : joins.isEmpty() ? Turn.ONLY_LEAVES : Turn.MOVES;
  }

  /** Makes the NIC have the association or not, and tells whether that changed it. */
  private boolean set(NetworkInterfaceInner nic, Association association, boolean wanted) {
    NetworkInterfaceIpConfigurationInner configuration =
        nic.ipConfigurations().stream()
            .filter(it -> it.name().equalsIgnoreCase(association.ipConfiguration().name()))
            .findAny()
            .orElseThrow(
                () ->
                    new InputException(
                        "Azure has no IP configuration "
                            + association.ipConfiguration()
                            + ". Read the topology again."));
    Ref<?> target = association.target();
    String id = target.withSubscription(target.subscription().orElse(subscription)).text();
    if (association.applicationSecurityGroup().isPresent()) {
      return set(
          configuration.applicationSecurityGroups(),
          new ApplicationSecurityGroupInner().withId(id),
          ApplicationSecurityGroupInner::id,
          wanted,
          configuration::withApplicationSecurityGroups);
    }
    if (association.appGatewayPool().isPresent()) {
      refuseUnseen(configuration.applicationGatewayBackendAddressPools(), association);
      return set(
          configuration.applicationGatewayBackendAddressPools(),
          new ApplicationGatewayBackendAddressPool().withId(id),
          SubResource::id,
          wanted,
          configuration::withApplicationGatewayBackendAddressPools);
    }
    if (association.pool().isPresent()) {
      refuseUnseen(configuration.loadBalancerBackendAddressPools(), association);
      return set(
          configuration.loadBalancerBackendAddressPools(),
          new BackendAddressPoolInner().withId(id),
          SubResource::id,
          wanted,
          configuration::withLoadBalancerBackendAddressPools);
    }
    return set(
        configuration.loadBalancerInboundNatRules(),
        new InboundNatRuleInner().withId(id),
        SubResource::id,
        wanted,
        configuration::withLoadBalancerInboundNatRules);
  }

  /**
   * If someone else has moved the NIC meanwhile, making this move too would put it in two slots.
   */
  private void refuseUnseen(@Nullable List<? extends SubResource> pools, Association changed) {
    Ref<?> parent = changed.target().root().withoutSubscription();
    Set<String> seen = new HashSet<>();
    before.associationsOf(changed.nic()).forEach(it -> seen.add(it.key()));
    joins.get(changed.nic()).forEach(it -> seen.add(it.key()));
    for (SubResource link : pools == null ? List.<SubResource>of() : pools) {
      Ref<? extends AssociationTarget> pool = Ref.parse(changed.target().type(), link.id());
      if (pool.root().withoutSubscription().equals(parent)
          && !seen.contains(Association.of(changed.ipConfiguration(), pool).key())) {
        throw new InputException(
            changed.ipConfiguration()
                + " has joined "
                + pool
                + " since the topology was read. Read it again, and reconcile that.");
      }
    }
  }

  private static <T> boolean set(
      @Nullable List<T> links,
      T link,
      Function<T, String> id,
      boolean wanted,
      Consumer<List<T>> setter) {
    List<T> others = new ArrayList<>(links == null ? List.of() : links);
    if (others.removeIf(it -> id.apply(link).equalsIgnoreCase(id.apply(it))) == wanted) {
      return false;
    }
    if (wanted) {
      others.add(link);
    }
    setter.accept(others);
    return true;
  }
}
