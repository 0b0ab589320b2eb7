package io.github.aztopo.sdk;

import com.azure.json.JsonSerializable;
import com.azure.resourcemanager.network.NetworkManager;
import com.azure.resourcemanager.resources.fluentcore.model.HasInnerModel;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.arm.export.AzureJson;
import io.github.aztopo.mapping.Reconciliation;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.NewErrors;
import io.github.aztopo.rules.Report;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Source;
import java.util.ArrayList;
import java.util.List;

/**
 * Connects aztopo to the Azure SDK for Java. Every request goes through the client that you pass.
 *
 * <pre>{@code
 * Topology topology =
 *     AzureSdk.read(
 *         network.loadBalancers().listByResourceGroup("shop"),
 *         network.networkInterfaces().listByResourceGroup("shop"),
 *         compute.virtualMachines().listByResourceGroup("shop"));
 *
 * AzureSdk.apply(vmTag("slot").to("web-lb/{slot}").reconcile(topology), network);
 * }</pre>
 *
 * <p>The SDK is an optional dependency: declare {@code azure-resourcemanager-network}, or the whole
 * {@code azure-resourcemanager}, in your own build.
 */
public final class AzureSdk {
  private AzureSdk() {}

  /**
   * The topology of the SDK's network, compute and Traffic Manager objects. Resources of other
   * types are {@linkplain Topology#skipped skipped}. A VM that a NIC is attached to, and that is
   * not given, is {@linkplain Topology#externals external}.
   *
   * @param lists resources such as {@code NetworkInterface}, or their inner models
   * @throws InputException if an object is no resource that Azure returned, or two copies differ
   */
  public static Topology read(Iterable<?>... lists) {
    List<String> json = new ArrayList<>();
    for (Object resource : Iterables.concat(lists)) {
      Object inner = resource instanceof HasInnerModel<?> wrapper ? wrapper.innerModel() : resource;
      if (!(inner instanceof JsonSerializable<?> model)) {
        throw new InputException(
            "A "
                + resource.getClass().getName()
                + " is no resource of the Azure SDK. Pass lists such as network.loadBalancers().list().");
      }
      JsonNode body = SdkJson.of(model);
      if (!body.has("id")) {
        throw new InputException(
            "A "
                + model.getClass().getSimpleName()
                + " has no ID. Pass only what Azure has returned.");
      }
      json.add(body.toString());
    }
    return AzureJson.read(List.of(Source.of("Azure SDK", "[" + String.join(",\n", json) + "]")));
  }

  /**
   * Adds and removes the associations on the NICs in Azure, and changes nothing else. Each NIC is
   * read afresh, and written only if it has not changed since; otherwise it is read again. NICs
   * that only join go first, and those that only leave go last.
   *
   * <p>If a request fails, the SDK's exception is passed on and the NICs written so far stay so.
   * Applying the same change again completes it.
   *
   * @return the NICs that were written, in that order
   * @throws InputException before anything is written, if the change breaks one of Azure's rules,
   *     empties a pool that a rule uses, or concerns what the client does not find. Also, at any
   *     point, if a NIC has joined another pool of the same load balancer since the topology was
   *     read.
   */
  @CanIgnoreReturnValue
  public static ImmutableList<Ref<Nic>> apply(Reconciliation change, NetworkManager network) {
    Topology after = change.topology();
    List<String> inUse =
        change.emptiedPools().stream()
            .filter(pool -> isInUse(pool, after))
            .map(after::displayName)
            .toList();
    if (!inUse.isEmpty()) {
      throw new InputException(
          "The change would leave rules without a backend, as it empties "
              + Names.list(inUse)
              + ". Correct the mapping or, if that is meant, call applyEmptyingPools.");
    }
    return applyEmptyingPools(change, network);
  }

  /**
   * The same as {@link #apply}, even if it takes the last member out of a pool that a rule uses.
   */
  @CanIgnoreReturnValue
  public static ImmutableList<Ref<Nic>> applyEmptyingPools(
      Reconciliation change, NetworkManager network) {
    Report errors = NewErrors.between(change.before(), change.topology(), AzureRules.all());
    if (!errors.findings().isEmpty()) {
      throw new InputException(Lists.transform(errors.findings(), Finding::toString));
    }
    return new NicUpdates(change, network).apply();
  }

  private static boolean isInUse(Ref<BackendPool> pool, Topology topology) {
    return topology.status(pool) != RefStatus.RESOLVED
        || ResourceType.values().stream()
            .anyMatch(type -> !topology.referrers(pool, type).isEmpty());
  }
}
