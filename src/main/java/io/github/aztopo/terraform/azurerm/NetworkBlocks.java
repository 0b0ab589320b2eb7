package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.terraform.azurerm.Block.block;
import static io.github.aztopo.terraform.azurerm.Block.resource;
import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Allocation;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.value.Fields;
import java.util.List;
import java.util.Optional;

/** Networks, subnets, public IPs and NICs. */
final class NetworkBlocks {
  static final String GATEWAY_FRONTEND = "gateway_load_balancer_frontend_ip_configuration_id";
  static final String SECURITY_GROUP_ID = "network_security_group_id";
  private static final String DELEGATED_SERVICE = "service_delegation.name";
  private static final String ALLOTTED = "ip_address_pool.allocated_ip_address_prefixes";

  static final ImmutableList<Block<?>> ALL =
      ImmutableList.of(network(), subnet(), publicIp(), nic());

  private NetworkBlocks() {}

  private static Block<VirtualNetwork> network() {
    return resource("azurerm_virtual_network", NETWORK)
        .located()
        .bind("address_space", VirtualNetwork.PREFIXES)
        .readAllBy(fields -> prefixes(fields, "address_space"), ALLOTTED)
        .evenIfEmpty()
        .bind("dns_servers", VirtualNetwork.DNS_SERVERS)
        .evenIfEmpty()
        .children("subnet", subnetSettings(block(SUBNET), "security_group"));
  }

  private static Block<Subnet> subnet() {
    return subnetSettings(resource("azurerm_subnet", SUBNET), SECURITY_GROUP_ID)
        .identifiedBy(Identity.ofParentName("virtual_network_name"));
  }

  /** Link resources set the links of a resource. Data sources and inline subnets hold their own. */
  private static Block<Subnet> subnetSettings(Block<Subnet> subnet, String securityGroup) {
    return subnet
        .bind("address_prefixes", Subnet.PREFIXES)
        .readAllBy(NetworkBlocks::subnetPrefixes, "address_prefix", ALLOTTED)
        .evenIfEmpty()
        .bind("default_outbound_access_enabled", Subnet.DEFAULT_OUTBOUND_ACCESS)
        .defaultIn4(true)
        .bind(securityGroup, Subnet.SECURITY_GROUP)
        .notWritten()
        .bind("route_table_id", Subnet.ROUTE_TABLE)
        .notWritten()
        .bind("nat_gateway_id", Subnet.NAT_GATEWAY)
        .notWritten()
        .bind("service_endpoints", Subnet.SERVICE_ENDPOINTS)
        .bind("delegation", Subnet.DELEGATIONS)
        .readAllBy(
            fields -> fields.each("delegation", it -> it.text(DELEGATED_SERVICE)),
            "delegation." + DELEGATED_SERVICE)
        .writtenBy((it, ids) -> Arguments.blocks(it.delegations(), NetworkBlocks::delegation));
  }

  private static Arguments delegation(String service) {
    return new Arguments().set("name", service.replace('/', '.')).set(DELEGATED_SERVICE, service);
  }

  private static List<Cidr> subnetPrefixes(Fields fields) {
    boolean singular = !fields.has("address_prefixes") && fields.has("address_prefix");
    return prefixes(fields, singular ? "address_prefix" : "address_prefixes");
  }

  /** Those written, or else those that Azure's address manager has allotted. */
  private static List<Cidr> prefixes(Fields fields, String argument) {
    List<Cidr> prefixes = fields.parseEach(argument, Cidr::parse);
    if (prefixes.isEmpty()) {
      for (Fields pool : fields.objects("ip_address_pool")) {
        prefixes.addAll(pool.parseEach("allocated_ip_address_prefixes", Cidr::parse));
      }
    }
    if (prefixes.isEmpty() && (fields.has("ip_address_pool") || fields.peek(argument) == null)) {
      fields.unknown();
    }
    return prefixes;
  }

  static String defaultSku(int version) {
    return version < 4 ? "Basic" : "Standard";
  }

  private static Block<PublicIp> publicIp() {
    return resource("azurerm_public_ip", PUBLIC_IP)
        .located()
        .bind("sku", PublicIp.SKU)
        .byDefault(NetworkBlocks::defaultSku)
        .bind("sku_tier", PublicIp.TIER)
        .defaultIn4("Regional")
        .bind("allocation_method", PublicIp.ALLOCATION)
        .bind("ip_version", PublicIp.VERSION)
        .defaultIn4("IPv4")
        .bind("zones", Resource.ZONES)
        .bind("ip_address", PublicIp.ADDRESS)
        .readBy(fields -> fields.assigned("ip_address", IpAddress::parse))
        .notWritten()
        .bind("domain_name_label", PublicIp.DNS_LABEL)
        .keepsHoles()
        .bind("domain_name_label_scope", PublicIp.DNS_LABEL_SCOPE)
        .bind("public_ip_prefix_id", PublicIp.PUBLIC_IP_PREFIX_ID)
        .writtenAsLink("public_ip_prefix")
        .bind("idle_timeout_in_minutes", PublicIp.IDLE_TIMEOUT_MINUTES)
        .zeroIsUnset()
        .defaultIn4(4);
  }

  private static Block<Nic> nic() {
    Block<IpConfiguration> configuration = ipConfiguration();
    return resource("azurerm_network_interface", NIC)
        .located()
        .bind("accelerated_networking_enabled", Nic.ACCELERATED_NETWORKING)
        .formerly("enable_accelerated_networking")
        .defaultIn4(false)
        .bind("ip_forwarding_enabled", Nic.IP_FORWARDING)
        .formerly("enable_ip_forwarding")
        .defaultIn4(false)
        .bind(SECURITY_GROUP_ID, Nic.SECURITY_GROUP)
        .notWritten()
        .bind("ip_configuration", Nic.IP_CONFIGURATIONS, configuration)
        .writtenBy((nic, ids) -> configuration.writeAll(primaryFirst(nic), ids));
  }

  private static List<IpConfiguration> primaryFirst(Nic nic) {
    return ImmutableList.sortedCopyOf(comparing(each -> !each.primary()), nic.ipConfigurations());
  }

  private static Block<IpConfiguration> ipConfiguration() {
    return block(IP_CONFIGURATION)
        .bind("subnet_id", IpConfiguration.SUBNET)
        .bind("public_ip_address_id", IpConfiguration.PUBLIC_IP)
        .bind(GATEWAY_FRONTEND, IpConfiguration.GATEWAY_FRONTEND)
        .uncertain()
        .through("gateway")
        .bind("primary", IpConfiguration.PRIMARY)
        .readBy(NetworkBlocks::primary)
        .bind("private_ip_address_version", IpConfiguration.VERSION)
        .defaultIn4("IPv4")
        .bind("private_ip_address_allocation", IpConfiguration.ALLOCATION)
        .bind("private_ip_address", IpConfiguration.PRIVATE_ADDRESS)
        .readBy(NetworkBlocks::privateAddress)
        .writtenIf(configuration -> configuration.allocation() == Allocation.STATIC);
  }

  /** A plan leaves it unknown where it is not written, even where the others decide it. */
  private static Optional<Boolean> primary(Fields configuration) {
    if (configuration.isUnknown("primary")) {
      List<Fields> all = configuration.enclosing().apart().objects("ip_configuration");
      if (all.size() == 1 || all.stream().anyMatch(other -> other.flag("primary").orElse(false))) {
        return Optional.empty();
      }
    }
    return configuration.flag("primary");
  }

  /** Azure assigns an address that is left out, unless the allocation is static. */
  static Optional<IpAddress> privateAddress(Fields fields) {
    boolean isStatic =
        fields.apart().text("private_ip_address_allocation").orElse("").equalsIgnoreCase("Static");
    return isStatic
        ? fields.parse("private_ip_address", IpAddress::parse)
        : fields.assigned("private_ip_address", IpAddress::parse);
  }
}
