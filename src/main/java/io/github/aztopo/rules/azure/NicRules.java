package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;

import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The IP configurations of one NIC. */
final class NicRules extends Chapter {
  private final AzureRule onePrimary =
      error(
          "nic-one-primary-ipconfig",
          Scope.of(NIC).via(IpConfiguration.PRIMARY),
          "A NIC has at least one IP configuration, and exactly one is primary. A lone one need not be marked.",
          "Mark exactly one IP configuration as primary.");
  private final AzureRule primaryIsIpv4 =
      error(
          "nic-primary-is-ipv4",
          Scope.of(NIC),
          "The primary IP configuration of a NIC is IPv4.",
          "Make an IPv4 configuration primary, and keep the IPv6 one beside it.");
  private final AzureRule singleIpv6 =
      error(
          "nic-single-ipv6",
          Scope.of(NIC),
          "A NIC has at most one IPv6 configuration.",
          "Move the other IPv6 configurations to NICs of their own.");
  private final AzureRule singleSubnet =
      error(
          "nic-single-subnet",
          Sources.VM_NETWORKING,
          Scope.of(NIC, SUBNET).via(IpConfiguration.SUBNET),
          "All IP configurations of a NIC are in one subnet.",
          "Use one NIC for each subnet.");

  private final AzureRule needsSubnet =
      error(
          "nic-ipv4-needs-subnet",
          Sources.azurerm("network_interface"),
          Scope.of(NIC),
          "An IPv4 configuration names its subnet. Outside Terraform it is a warning, and only the primary one must.",
          "Name the subnet.");

  NicRules() {
    super("NICs", Sources.NIC_ADDRESSES);
  }

  @Override
  void inspect(Inspection in) {
    for (Nic nic : in.own(NIC)) {
      if (!nic.knows(Nic.IP_CONFIGURATIONS)) {

        continue;
      }
      checkPrimary(in, nic);
      for (IpConfiguration configuration : nic.ipConfigurations()) {
        if (configuration.subnet().isEmpty()) {
          checkNeedsSubnet(in.check(needsSubnet, configuration), configuration);
        }
      }
      if (nic.ipConfigurations().size() > 1) {
        checkSingleIpv6(in.check(singleIpv6, nic), nic);
        checkSingleSubnet(in.topology, in.check(singleSubnet, nic), nic);
      }
    }
  }

  private void checkPrimary(Inspection in, Nic nic) {
    IpConfiguration primary = nic.primaryIpConfiguration().orElse(null);
    Check version = in.check(primaryIsIpv4, nic);
    if (primary != null) {
      if (version.is(primary, IpConfiguration.VERSION, IpVersion.IPV6)) {
        version.fail("Its primary IP configuration, %s, is IPv6.", primary);
      }
      return;
    }
    Check check = in.check(onePrimary, nic);
    List<IpConfiguration> marked = new ArrayList<>();
    IpConfiguration undecided = null;
    for (IpConfiguration configuration : nic.ipConfigurations()) {
      if (configuration.primary()) {
        marked.add(configuration);
      } else if (!configuration.knows(IpConfiguration.PRIMARY)) {
        undecided = configuration;
      }
    }
    if (nic.ipConfigurations().isEmpty()) {
      check.fail("It has no IP configuration.");
    } else if (!marked.isEmpty()) {
      check.fail("Several IP configurations are primary: %s.", marked);
    } else if (undecided == null) {
      check.fail("None of its IP configurations is primary: %s.", nic.ipConfigurations());
    } else {
      check.skipFor("primary IP configuration", nic.id());
      version.skipFor("primary IP configuration", nic.id());
    }
  }

  private static void checkNeedsSubnet(Check check, IpConfiguration configuration) {
    if (check.requireKnown(configuration, IpConfiguration.SUBNET, IpConfiguration.VERSION)
        && configuration.version() == IpVersion.IPV4
        && (configuration.primary() || check.isAzurerm())) {
      check.failUnderAzurerm("It is IPv4, and has no subnet.");
    }
  }

  private static void checkSingleIpv6(Check check, Nic nic) {
    List<IpConfiguration> ipv6 = new ArrayList<>();
    for (IpConfiguration configuration : nic.ipConfigurations()) {
      if (check.is(configuration, IpConfiguration.VERSION, IpVersion.IPV6)) {
        ipv6.add(configuration);
      }
    }
    if (ipv6.size() > 1) {
      check.fail("Several IP configurations are IPv6: %s.", ipv6);
    }
  }

  private static void checkSingleSubnet(Topology topology, Check check, Nic nic) {
    Set<Ref<Subnet>> subnets = new LinkedHashSet<>();
    for (IpConfiguration configuration : nic.ipConfigurations()) {
      Ref<Subnet> subnet = configuration.subnet().orElse(null);
      if (subnet != null
          && check.requireKnown(subnet)
          && topology.status(subnet) != RefStatus.DANGLING) {
        subnets.add(subnet);
      }
    }
    if (subnets.size() > 1) {
      check.fail("Its IP configurations are in several subnets: %s.", subnets);
    }
  }
}
