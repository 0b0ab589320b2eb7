package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.Subnet;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The addresses that IP configurations, private frontends, gateways and services take in a subnet.
 */
final class PrivateAddressRules extends Chapter {
  private static final int RESERVED = 5;

  private final AzureRule capacity =
      error(
          "subnet-capacity",
          Sources.NETWORK_FAQ,
          Scope.of(NIC, SCALE_SET, LOAD_BALANCER, APPLICATION_GATEWAY)
              .andServices()
              .via(
                  IpConfiguration.SUBNET,
                  Frontend.SUBNET,
                  IpConfiguration.VERSION,
                  Frontend.VERSION,
                  ApplicationGateway.SUBNET,
                  AppGatewayFrontend.SUBNET,
                  NetworkService.SUBNETS),
          "A subnet holds no more IPv4 addresses than it has, less the five that Azure reserves.",
          "Enlarge the subnet, or move some of its occupants to another.");
  private final AzureRule addressGiven =
      error(
          "private-ip-static-given",
          Sources.issue("hashicorp/terraform-provider-azurerm", 15265),
          Scope.of(NIC, LOAD_BALANCER, APPLICATION_GATEWAY)
              .via(IpConfiguration.SUBNET, Frontend.SUBNET, AppGatewayFrontend.SUBNET),
          "An IP configuration or a frontend with static allocation has an address.",
          "Give the private address, or make the allocation Dynamic.");
  private final AzureRule inSubnet =
      error(
          "private-ip-in-subnet",
          Scope.of(NIC, LOAD_BALANCER, APPLICATION_GATEWAY)
              .via(IpConfiguration.SUBNET, Frontend.SUBNET, AppGatewayFrontend.SUBNET),
          "A static private address lies in its subnet.",
          "Choose an address from the subnet, or let Azure allocate one.");
  private final AzureRule notReserved =
      error(
          "private-ip-not-reserved",
          Sources.NETWORK_FAQ,
          Scope.of(NIC, LOAD_BALANCER, APPLICATION_GATEWAY)
              .via(IpConfiguration.SUBNET, Frontend.SUBNET, AppGatewayFrontend.SUBNET),
          "A static IPv4 address is not one of the first four of its subnet, nor the last.",
          "Choose a usable address, or let Azure allocate one.");
  private final AzureRule unique =
      error(
          "private-ip-unique",
          Scope.of(NIC, LOAD_BALANCER, APPLICATION_GATEWAY)
              .andServices()
              .via(
                  IpConfiguration.SUBNET,
                  Frontend.SUBNET,
                  AppGatewayFrontend.SUBNET,
                  NetworkService.SUBNETS),
          "A private address has one holder in its subnet.",
          "Give one of them another address, or let Azure allocate it.");

  /** One address in a subnet. A null version is unknown. */
  private record Occupant(
      Resource resource,
      @Nullable IpVersion version,
      Allocation allocation,
      Optional<IpAddress> address) {
    boolean isStatic() {
      return allocation == Allocation.STATIC;
    }
  }

  PrivateAddressRules() {
    super("Private addresses", Sources.NIC_ADDRESSES);
  }

  @Override
  void inspect(Inspection in) {
    ListMultimap<Ref<Subnet>, Occupant> bySubnet = ArrayListMultimap.create();
    for (IpConfiguration one : in.topology.all(IP_CONFIGURATION)) {
      Optional<Ref<Subnet>> subnet = in.traffic.addresses().subnetOf(one);
      if (subnet.isPresent()) {
        bySubnet.put(
            subnet.get(),
            new Occupant(
                one,
                one.knows(IpConfiguration.VERSION) ? one.version() : null,
                one.allocation(),
                one.privateAddress()));
      } else if (one.allocation() == Allocation.STATIC && !one.primary()) {
        in.check(inSubnet, one).skipFor("subnet", one.id());
      }
    }
    for (Frontend one : in.topology.all(FRONTEND)) {
      if (one.subnet().isPresent()) {
        bySubnet.put(
            one.subnet().get(),
            new Occupant(
                one,
                one.knows(Frontend.VERSION) ? one.version() : null,
                one.allocation(),
                one.privateAddress()));
      }
    }
    for (AppGatewayFrontend one : in.topology.all(APP_GATEWAY_FRONTEND)) {
      if (one.subnet().isPresent() && one.publicIp().isEmpty()) {
        IpVersion version = one.privateAddress().map(IpAddress::version).orElse(IpVersion.IPV4);
        bySubnet.put(
            one.subnet().get(), new Occupant(one, version, one.allocation(), one.privateAddress()));
      }
    }
    for (ResourceType<NetworkService> type : NetworkService.types()) {
      in.topology.all(type).forEach(service -> addService(in, service, bySubnet));
    }
    Set<Ref<Subnet>> subnets = new HashSet<>(bySubnet.keySet());
    for (ScaleSet scaleSet : in.own(SCALE_SET)) {
      for (ScaleSetIpConfiguration configuration : scaleSet.ipConfigurations()) {
        if (configuration.subnet().isPresent()) {
          subnets.add(configuration.subnet().get());
        }
      }
    }
    in.own(APPLICATION_GATEWAY).forEach(gateway -> gateway.subnet().ifPresent(subnets::add));

    for (Ref<Subnet> subnet : subnets) {
      checkCapacity(in, subnet, bySubnet.get(subnet));
      checkAddresses(in, subnet, bySubnet.get(subnet));
    }
  }

  /**
   * The model does not tell who chose a service's addresses, so they count as taken and are never
   * at fault. Each lies in whichever of its subnets holds it, and each subnet has at least one.
   */
  private static void addService(
      Inspection in, NetworkService service, ListMultimap<Ref<Subnet>, Occupant> bySubnet) {
    for (Ref<Subnet> id : ImmutableSet.copyOf(service.subnets())) {
      Set<Cidr> prefixes =
          in.topology.find(id).map(Subnet::prefixes).orElse(ImmutableSortedSet.of());
      List<IpAddress> addresses =
          service.privateAddresses().stream()
              .filter(
                  address ->
                      service.subnets().size() == 1
                          || prefixes.stream().anyMatch(it -> it.contains(address)))
              .toList();
      for (IpAddress address : addresses) {
        bySubnet.put(
            id, new Occupant(service, address.version(), Allocation.DYNAMIC, Optional.of(address)));
      }
      if (addresses.isEmpty()) {
        bySubnet.put(
            id, new Occupant(service, IpVersion.IPV4, Allocation.DYNAMIC, Optional.empty()));
      }
    }
  }

  private void checkCapacity(Inspection in, Ref<Subnet> id, List<Occupant> occupants) {
    List<Resource> candidates = new ArrayList<>();
    long configurations = 0;
    long others = 0;
    for (Occupant occupant : occupants) {
      candidates.add(occupant.resource());
      if (occupant.version() == IpVersion.IPV4) {
        if (occupant.resource() instanceof IpConfiguration) {
          configurations++;
        } else {
          others++;
        }
      }
    }
    List<ScaleSet> scaleSets = in.topology.referrers(id, SCALE_SET);
    List<ApplicationGateway> gateways = in.topology.referrers(id, APPLICATION_GATEWAY);
    candidates.addAll(scaleSets);
    candidates.addAll(gateways);
    candidates = Inspection.own(candidates);
    if (id.isUnknown()) {
      for (Resource candidate : candidates) {
        in.check(capacity, candidate).requireDefined(id);
      }
    } else if (!candidates.isEmpty()) {
      Check check = in.checkEither(capacity, id, candidates.get(0).id()).blaming(candidates);
      for (ApplicationGateway gateway : gateways) {
        check.requireKnown(gateway, ApplicationGateway.CAPACITY, ApplicationGateway.MIN_CAPACITY);
        others +=
            gateway
                .minCapacity()
                .orElse(
                    gateway.knows(ApplicationGateway.MIN_CAPACITY)
                        ? gateway.capacity().orElse(0)
                        : 0);
      }
      // The NICs of a flexible scale set may be in the input as well, so the two are not added.
      checkCapacity(
          check, id, others + Math.max(configurations, instancesIn(check, id, scaleSets)));
    }
  }

  private static long instancesIn(Check check, Ref<Subnet> subnet, List<ScaleSet> scaleSets) {
    long instances = 0;
    for (ScaleSet scaleSet : scaleSets) {
      check.requireKnown(scaleSet, ScaleSet.INSTANCES);
      for (ScaleSetIpConfiguration configuration : scaleSet.ipConfigurations()) {
        if (configuration.version() == IpVersion.IPV4
            && configuration.subnet().equals(Optional.of(subnet))) {
          instances += scaleSet.instances().orElse(0);
        }
      }
    }
    return instances;
  }

  private static void checkCapacity(Check check, Ref<Subnet> id, long needed) {
    List<Cidr> prefixes = prefixesOf(check, id);
    long usable = 0;
    for (Cidr prefix : prefixes) {
      if (prefix.version() == IpVersion.IPV4) {
        usable += prefix.size().longValue() - RESERVED;
      }
    }
    if (usable > 0 && needed > usable) {
      check.fail(
          "%s has room for %s addresses in %s, and %s are needed.", id, usable, prefixes, needed);
    } else {
      check.requireDefined(id);
    }
  }

  /** None if they are unknown, or if one is faulty and so has a finding of its own. */
  private static List<Cidr> prefixesOf(Check check, Ref<Subnet> id) {
    Subnet subnet = check.findOrSkip(id);
    if (subnet == null || !check.requireKnown(subnet, Subnet.PREFIXES)) {
      return List.of();
    }
    if (subnet.prefixes().isEmpty()) {
      check.skipFor("prefixes", id);
    }
    for (Cidr prefix : subnet.prefixes()) {
      if (!prefix.isWellFormed()
          || (prefix.version() == IpVersion.IPV4
              && prefix.length() > AddressSpaceRules.SMALLEST_IPV4_SUBNET)) {
        return List.of();
      }
    }
    return subnet.prefixes().asList();
  }

  private void checkAddresses(Inspection in, Ref<Subnet> subnet, List<Occupant> occupants) {
    List<Occupant> fixed = new ArrayList<>();
    for (Occupant occupant : occupants) {
      Resource resource = occupant.resource();
      if (!resource.external()
          && !(resource instanceof NetworkService)
          && (occupant.isStatic() || !resource.knows("allocation"))) {
        for (AzureRule rule : List.of(addressGiven, inSubnet, notReserved, unique)) {
          in.check(rule, resource).requireKnown(resource, "allocation", "privateAddress");
        }
        if (occupant.isStatic() && occupant.address().isPresent()) {
          fixed.add(occupant);
          checkPlace(in, resource, occupant.address().get(), subnet);
          in.check(unique, resource).requireDefined(subnet);
        } else if (resource.knows("allocation") && resource.knows("privateAddress")) {
          in.check(addressGiven, resource)
              .refusedAs("PrivateIPAddressMissing")
              .fail("Its allocation is Static, but it gives no address.");
        }
      }
    }
    if (!fixed.isEmpty() && !subnet.isUnknown()) {
      checkUnique(in, occupants, fixed);
    }
  }

  /** An address that Azure assigned is taken, but is never the one at fault. */
  private void checkUnique(Inspection in, List<Occupant> occupants, List<Occupant> fixed) {
    Map<IpAddress, Resource> holders = new HashMap<>();
    for (Occupant occupant : occupants) {
      if (occupant.address().isPresent()
          && (!occupant.isStatic() || occupant.resource().external())) {
        holders.put(occupant.address().get(), occupant.resource());
      }
    }
    for (Occupant occupant : fixed) {
      IpAddress address = occupant.address().orElseThrow();
      Resource holder = holders.putIfAbsent(address, occupant.resource());
      if (holder != null) {
        in.check(unique, occupant.resource())
            .fail("%s and %s both have %s.", holder, occupant.resource(), address);
      }
    }
  }

  private void checkPlace(Inspection in, Resource holder, IpAddress address, Ref<Subnet> subnet) {
    Check reserved = in.check(notReserved, holder);
    Check inside = in.check(inSubnet, holder);
    List<Cidr> prefixes = prefixesOf(inside, subnet);
    for (Cidr prefix : prefixesOf(reserved, subnet)) {
      if (prefix.contains(address)) {
        if (address.version() == IpVersion.IPV4) {
          checkNotReserved(reserved, address, prefix);
        }
        return;
      }
    }
    if (!prefixes.isEmpty()) {
      inside.fail("%s is outside %s: %s.", address, subnet, prefixes);
    }
  }

  private static void checkNotReserved(Check check, IpAddress address, Cidr prefix) {
    long first = prefix.first().value().longValue() + RESERVED - 1;
    long last = prefix.last().value().longValue() - 1;
    long value = address.value().longValue();
    if (value < first || value > last) {
      check
          .refusedAs("PrivateIPAddressInReservedRange")
          .fail(
              "%s is reserved in %s, whose usable addresses are %s to %s.",
              address, prefix, ipv4(first), ipv4(last));
    }
  }

  private static IpAddress ipv4(long value) {
    return IpAddress.of(IpVersion.IPV4, BigInteger.valueOf(value));
  }
}
