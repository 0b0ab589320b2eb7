package io.github.aztopo.sdk;

import static java.util.Comparator.comparing;

import com.azure.core.management.SubResource;
import com.azure.resourcemanager.network.NetworkManager;
import com.azure.resourcemanager.network.fluent.NetworkInterfacesClient;
import com.azure.resourcemanager.network.fluent.models.BackendAddressPoolInner;
import com.azure.resourcemanager.network.fluent.models.InboundNatRuleInner;
import com.azure.resourcemanager.network.fluent.models.NetworkInterfaceInner;
import com.azure.resourcemanager.network.fluent.models.NetworkInterfaceIpConfigurationInner;
import com.azure.resourcemanager.network.models.ApplicationGatewayBackendAddressPool;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.Sets;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;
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

  private final NetworkInterfacesClient client;
  private final String subscription;

  NicUpdates(NetworkManager network) {
    this.client = network.serviceClient().getNetworkInterfaces();
    this.subscription = network.subscriptionId();
  }

  /** Every NIC is read before the first is written, so that a stale change writes nothing. */
  ImmutableList<Ref<Nic>> apply(Reconciliation change) {
    ListMultimap<Ref<Nic>, Association> joins = Multimaps.index(change.toAdd(), Association::nic);
    ListMultimap<Ref<Nic>, Association> leaves =
        Multimaps.index(change.toRemove(), Association::nic);
    List<Update> updates = new ArrayList<>();
    for (Ref<Nic> id : new TreeSet<>(Sets.union(joins.keySet(), leaves.keySet()))) {
      NetworkInterfaceInner nic = fetch(id);
      boolean changed = false;
      for (Association association : joins.get(id)) {
        changed |= set(nic, association, true);
      }
      for (Association association : leaves.get(id)) {
        changed |= set(nic, association, false);
      }
      if (changed) {
        updates.add(new Update(id, nic, turnOf(joins.get(id), leaves.get(id))));
      }
    }
    updates.sort(comparing(Update::turn));
    for (Update update : updates) {
      client.createOrUpdate(
          update.id().resourceGroup().orElseThrow(), update.id().name(), update.nic());
    }
    return ImmutableList.copyOf(Lists.transform(updates, Update::id));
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
    return client.getByResourceGroup(group, id.name());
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
    if (association.appGatewayPool().isPresent()) {
      return set(
          configuration.applicationGatewayBackendAddressPools(),
          new ApplicationGatewayBackendAddressPool().withId(id),
          wanted,
          configuration::withApplicationGatewayBackendAddressPools);
    }
    return association.pool().isPresent()
        ? set(
            configuration.loadBalancerBackendAddressPools(),
            new BackendAddressPoolInner().withId(id),
            wanted,
            configuration::withLoadBalancerBackendAddressPools)
        : set(
            configuration.loadBalancerInboundNatRules(),
            new InboundNatRuleInner().withId(id),
            wanted,
            configuration::withLoadBalancerInboundNatRules);
  }

  private static <T extends SubResource> boolean set(
      @Nullable List<T> links, T link, boolean wanted, Consumer<List<T>> setter) {
    List<T> others = new ArrayList<>(links == null ? List.of() : links);
    if (others.removeIf(it -> link.id().equalsIgnoreCase(it.id())) == wanted) {
      return false;
    }
    if (wanted) {
      others.add(link);
    }
    setter.accept(others);
    return true;
  }
}
