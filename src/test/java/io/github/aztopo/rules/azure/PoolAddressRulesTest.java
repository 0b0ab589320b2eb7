package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.rules.azure.Parts.AZURERM;
import static io.github.aztopo.rules.azure.Parts.address;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.members;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.pool;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Sku;
import java.util.List;
import org.junit.jupiter.api.Test;

class PoolAddressRulesTest extends Scenarios {
  private static List<Object> synced(String mode) {
    return List.of(internalLb("lb"), pool("lb/s").network("vnet").syncMode(mode));
  }

  private static PoolAddress.Builder bareAddress(String pool) {
    return PoolAddress.named(pool + "/a").address("10.0.0.9");
  }

  @Test
  void syncMode() {
    about("pool-sync-mode");
    legal(with(synced("Manual"), address("lb/s", "10.0.0.9")));
    legal(with(synced("Automatic"), members(2, "lb/s")));
    error(with(synced("Automatic"), address("lb/s", "10.0.0.9").origin(AZURERM)));
    warning(with(synced("Automatic"), address("lb/s", "10.0.0.9")));
    error(with(internalLb("lb"), pool("lb/s").syncMode("Manual")));
    error(with(publicLb("lb", Sku.BASIC), pool("lb/s").network("vnet").syncMode("Manual")));
  }

  @Test
  void network() {
    about("pool-address-network");
    List<Object> inNetwork = List.of(internalLb("lb"), pool("lb/s").network("vnet"));
    legal(with(synced("Manual"), bareAddress("lb/s").origin(AZURERM)));
    legal(with(inNetwork, bareAddress("lb/s")));
    error(with(inNetwork, bareAddress("lb/s").origin(AZURERM)));
    error(with(internalLb("lb"), bareAddress("lb/p").origin(AZURERM)));
    warning(with(internalLb("lb"), bareAddress("lb/p")));
    warning(with(internalLb("lb"), address("lb/p", "192.168.1.1")));
    notChecked(with(outside(LOAD_BALANCER, "lb"), bareAddress("lb/p")));
  }
}
