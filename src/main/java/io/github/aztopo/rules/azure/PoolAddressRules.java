package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;

import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.VirtualNetwork;

/** The members of a regional load balancer that are given by IP address. */
final class PoolAddressRules extends Chapter {
  private final AzureRule syncMode =
      error(
          "pool-sync-mode",
          Scope.of(POOL, POOL_ADDRESS),
          "A pool with a sync mode names its network and is on a regional Standard load balancer. An Automatic one is given no addresses, which outside Terraform is a warning.",
          "Name the pool's network, and use the Manual mode for addresses that you list yourself.");
  private final AzureRule network =
      error(
          "pool-address-network",
          Sources.azurerm("lb_backend_address_pool_address"),
          Scope.of(POOL_ADDRESS),
          "An address in a pool names its network, unless the pool does. In Terraform only a Manual pool can do so for it. Outside Terraform it is a warning, and so is an address outside the network.",
          "Name the network that holds the address.");

  PoolAddressRules() {
    super("IP-based pools", Sources.LB_SYNC_MODE);
  }

  @Override
  void inspect(Inspection in) {
    for (BackendPool pool : in.own(POOL)) {
      Check check = in.check(syncMode, pool);
      if (check.requireKnown(pool, BackendPool.SYNC_MODE) && pool.syncMode().isPresent()) {
        checkSyncMode(check, pool);
      }
    }
    for (PoolAddress address : in.own(POOL_ADDRESS)) {
      if (address.frontend().isEmpty()
          && !in.wiring.balancer(address.pool().parent(LOAD_BALANCER)).isGlobal()) {
        checkAddress(in, address);
      }
    }
  }

  private static void checkSyncMode(Check check, BackendPool pool) {
    Sku sku = check.skuOf(pool.loadBalancer());
    LoadBalancer balancer = check.findOrSkip(pool.loadBalancer());
    if (sku == Sku.BASIC || sku == Sku.GATEWAY) {
      check.fail("It has a sync mode, but %s is %s.", pool.loadBalancer(), sku);
    } else if (balancer != null && check.is(balancer, LoadBalancer.TIER, Tier.GLOBAL)) {
      check.fail("It has a sync mode, but %s is Global.", balancer);
    } else if (check.lacks(pool, BackendPool.NETWORK)) {
      check.fail("It has a sync mode, but no network.");
    }
  }

  private void checkAddress(Inspection in, PoolAddress address) {
    Check mode = in.check(syncMode, address);
    Check check = in.check(network, address);
    BackendPool pool = mode.findOrSkip(address.pool());
    if (pool != null
        && mode.requireKnown(pool, BackendPool.SYNC_MODE)
        && hasMode(pool, "Automatic")) {
      mode.refusedAs("ModificationOfBackendAddressesInPoolIsNotSupportedWhenSyncModeIsAutomatic")
          .failUnderAzurerm("%s is Automatic, so it takes its addresses from NICs alone.", pool);
    } else if (address.network().isPresent()) {
      checkInside(check, address, address.network().get());
    } else if (check.requireKnown(address, PoolAddress.NETWORK)) {
      checkPoolGivesNetwork(check, address);
    }
  }

  private static void checkPoolGivesNetwork(Check check, PoolAddress address) {
    BackendPool pool = check.findOrSkip(address.pool());
    if (pool == null
        || !check.requireDefined(pool.id())
        || !check.requireKnown(pool, BackendPool.NETWORK, BackendPool.SYNC_MODE)) {
      return;
    }
    if (pool.network().isEmpty()) {
      check.failUnderAzurerm("Neither it nor %s names a network.", pool);
    } else if (check.isAzurerm() && !hasMode(pool, "Manual")) {
      check.fail("It names no network, which azurerm allows only in a Manual pool.");
    } else {
      checkInside(check, address, pool.network().get());
    }
  }

  private static void checkInside(Check check, PoolAddress member, Ref<VirtualNetwork> id) {
    VirtualNetwork network = check.findOrSkip(id);
    if (network != null
        && check.requireKnown(network, VirtualNetwork.PREFIXES)
        && check.requireKnown(member, PoolAddress.ADDRESS)
        && member.address().isPresent()
        && !network.prefixes().isEmpty()
        && network.prefixes().stream().noneMatch(it -> it.contains(member.address().get()))) {
      check.warn("%s is outside %s: %s.", member.address().get(), network, network.prefixes());
    }
  }

  private static boolean hasMode(BackendPool pool, String mode) {
    return mode.equalsIgnoreCase(pool.syncMode().orElse(""));
  }
}
