package io.github.aztopo.arm;

import static io.github.aztopo.arm.Body.body;
import static io.github.aztopo.model.ResourceType.PRIVATE_ENDPOINT;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.value.CommonReaders.distinct;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.value.Fields;
import java.util.List;
import java.util.Optional;

/** The services that are known only by the subnets and addresses they hold. */
final class ServiceBodies {
  private static final ImmutableList<String> CONFIGURATIONS =
      ImmutableList.of("ipConfigurations", "managementIpConfiguration");
  private static final String NAT_RULES = "natRuleCollections";
  private static final String POLICY = "firewallPolicy.id";

  static final ImmutableList<Body<?>> ALL =
      ImmutableList.copyOf(Lists.transform(NetworkService.types(), ServiceBodies::service));

  private ServiceBodies() {}

  private static Body<NetworkService> service(ResourceType<NetworkService> type) {
    return body(type)
        .alone("ipConfigurations", "subnet", "resourceGuid", "threatIntelMode", "virtualNetwork")
        .bind("subnet", NetworkService.SUBNETS)
        .readAllBy(ServiceBodies::subnets, CONFIGURATIONS.toArray(String[]::new))
        .bind(CONFIGURATIONS.get(0), NetworkService.PUBLIC_IPS)
        .readAllBy(
            fields -> distinct(fields, CONFIGURATIONS, it -> it.link("publicIPAddress", PUBLIC_IP)),
            "ipConfigurations.publicIPAddress")
        .bind(CONFIGURATIONS.get(0), NetworkService.PRIVATE_ADDRESSES)
        .readAllBy(ServiceBodies::privateAddresses, "ipConfigurations.privateIPAddress")
        .bind("loadBalancerFrontendIpConfigurations", NetworkService.FRONTENDS)
        .bind(NAT_RULES, NetworkService.MAY_HAVE_NAT_RULES)
        .readBy(fields -> Optional.of(fields.has(NAT_RULES) || fields.has(POLICY)), POLICY);
  }

  /** A private endpoint has one subnet of its own, and the others one for each configuration. */
  private static List<Ref<Subnet>> subnets(Fields service) {
    return service.owner().type() == PRIVATE_ENDPOINT
        ? service.links("subnet", SUBNET)
        : distinct(service, CONFIGURATIONS, it -> it.link("subnet", SUBNET));
  }

  /** A private endpoint lists only its static addresses. Azure keeps the others on its NIC. */
  private static List<IpAddress> privateAddresses(Fields service) {
    if (service.owner().type() == PRIVATE_ENDPOINT && !service.has(CONFIGURATIONS.get(0))) {
      service.unknown();
    }
    return distinct(service, CONFIGURATIONS, NetworkBodies::privateAddress);
  }
}
