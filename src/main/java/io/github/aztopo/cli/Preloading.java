package io.github.aztopo.cli;

import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.azure.AzureRules;
import io.github.aztopo.terraform.azurerm.Azurerm;
import java.util.List;

/**
 * Loads what most commands need on a second thread, while the first parses the arguments. On a
 * small input, loading classes and linking their lambdas is most of the time.
 */
final class Preloading extends Thread {
  Preloading() {
    super("aztopo-preloading");
    setDaemon(true);
  }

  @Override
  public void run() {
    List.of("azurerm_subnet", "azurerm_linux_virtual_machine", "azurerm_lb")
        .forEach(Azurerm::filter);
    AzureRules.all().evaluate(Topology.builder().build());
  }
}
