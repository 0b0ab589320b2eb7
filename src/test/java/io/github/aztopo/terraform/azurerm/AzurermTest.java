package io.github.aztopo.terraform.azurerm;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.ResourceType;
import io.github.aztopo.value.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AzurermTest {
  private static final List<Block<?>> TABLES =
      Azurerm.types().stream().<Block<?>>flatMap(type -> Azurerm.block(type).stream()).toList();

  @Test
  void everyAttributeIsBoundOrDeclaredAbsent() {
    assertThat(TABLES).flatMap(Table::unbound).isEmpty();
  }

  @Test
  void everyTypeThatIsNotInlineHasATable() {
    assertThat(TABLES)
        .<ResourceType<?>>map(Table::resourceType)
        .containsAll(ResourceType.values().stream().filter(type -> !type.isInline()).toList());
  }

  @Test
  void everyTypeIsFoundByItsName() {
    assertThat(Azurerm.types()).allMatch(Azurerm::isModelled);
  }

  @Test
  void anAttributeThatIsLeftOutIsReported() {
    assertThat(Block.resource("azurerm_subnet", ResourceType.SUBNET).unbound())
        .contains("subnet: prefixes");
  }

  @Test
  void argumentsAndDefaultsAreFoundByPath() {
    assertThat(Azurerm.arguments("azurerm_virtual_machine.os_profile"))
        .containsExactly("computer_name");
    assertThat(Azurerm.defaults("azurerm_lb", 3)).isEqualTo(Map.of("sku", "Basic"));
    assertThat(Azurerm.defaults("azurerm_network_interface.ip_configuration", 4))
        .isEqualTo(Map.of("private_ip_address_version", "IPv4"));
  }

  @Test
  void anIdIsMadeOfTheArgumentsThatIdentifyTheResource() {
    Map<String, String> arguments =
        Map.of("name", "a", "resource_group_name", "rg", "virtual_network_name", "net");

    assertThat(Azurerm.id("azurerm_subnet", "s", name -> Optional.ofNullable(arguments.get(name))))
        .contains(
            "/subscriptions/s/resourceGroups/rg/providers/Microsoft.Network/virtualNetworks/net/subnets/a");
    assertThat(
            Azurerm.id("azurerm_lb_probe", "s", name -> Optional.ofNullable(arguments.get(name))))
        .isEmpty();
  }
}
