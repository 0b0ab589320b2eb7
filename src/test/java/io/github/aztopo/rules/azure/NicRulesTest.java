package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.rules.azure.Parts.extra;
import static io.github.aztopo.rules.azure.Parts.ipv6;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import org.junit.jupiter.api.Test;

class NicRulesTest extends Scenarios {
  @Test
  void onePrimary() {
    about("nic-one-primary-ipconfig");
    legal(with(nic("lone", extra("ip")), nic("n", extra("x"), primary())));
    error(with(Nic.named("n")));
    error(with(nic("n", extra("x"), extra("y"))));
    error(with(nic("n", primary(), extra("x").primary(true))));
    notChecked(with(nic("n", extra("x").addUnknownAttribute("primary"), extra("y"))));
    notChecked(with(Nic.named("n").addUnknownAttribute("ipConfigurations")));
  }

  @Test
  void primaryIsIpv4() {
    about("nic-primary-is-ipv4");
    legal(with(nic("n", primary(), ipv6("v6"))));
    error(with(nic("n", ipv6("v6").subnet("a"))));
    error(with(nic("n", extra("x"), ipv6("v6").primary(true))));
    notChecked(with(nic("n", primary().addUnknownAttribute("version"))));
  }

  @Test
  void oneIpv6() {
    about("nic-single-ipv6");
    legal(with(nic("n", primary(), extra("x"), ipv6("v6"))));
    error(with(nic("n", primary(), ipv6("v6"), ipv6("again"))));
    notChecked(with(nic("n", primary(), extra("x").addUnknownAttribute("version"))));
    legal(with(nic("n", primary().addUnknownAttribute("version"))));
  }

  @Test
  void oneSubnet() {
    about("nic-single-subnet");
    legal(with(nic("n", primary(), extra("x"), ipv6("v6"))));
    error(with(nic("n", primary(), extra("x").subnet("b"))));
    notChecked(with(nic("n", primary(), extra("x").subnet(Ref.unknown(SUBNET)))));
    leftTo("reference-exists", with(nic("n", primary(), extra("x").subnet("aa"))));
  }

  @Test
  void needsSubnet() {
    about("nic-ipv4-needs-subnet");
    legal(with(nic("n", primary(), IpConfiguration.named("x"), ipv6("v6"))));
    legal(with(nic("n", primary(), ipv6("v6")).origin(Parts.AZURERM)));
    error(with(nic("n", IpConfiguration.named("ip")).origin(Parts.AZURERM)));
    error(with(nic("n", primary(), IpConfiguration.named("x")).origin(Parts.AZURERM)));
    warning(with(nic("n", IpConfiguration.named("ip"))));
  }
}
