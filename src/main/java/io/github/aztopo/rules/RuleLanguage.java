package io.github.aztopo.rules;

import static com.google.common.base.Preconditions.checkArgument;
import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_POOL;
import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.PROBE;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.model.AppGatewayFrontend;
import io.github.aztopo.model.AppGatewayListener;
import io.github.aztopo.model.AppGatewayPathMap;
import io.github.aztopo.model.AppGatewayPool;
import io.github.aztopo.model.AppGatewayProbe;
import io.github.aztopo.model.AppGatewayRedirect;
import io.github.aztopo.model.AppGatewayRule;
import io.github.aztopo.model.AppGatewaySetting;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.NetworkService;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.Peering;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.Probe;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.PublicIpPrefix;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Route;
import io.github.aztopo.model.RouteTable;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import io.github.aztopo.reach.End;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.select.Selector;
import io.github.aztopo.select.Selectors;
import java.util.function.BiPredicate;
import java.util.function.Predicate;

/**
 * The words for rules of your own: a {@link Selection} for each type of resource, and the ready
 * {@link Condition}s. Import them statically.
 *
 * <pre>{@code
 * vms().named("db-*").should(haveNoPublicEntry()).because("databases stay private")
 * pools().should(spanZones(2).and(haveAProbe()))
 * nics().that(inSubnet("backup")).should(not(beBehindALoadBalancer()))
 * }</pre>
 *
 * <p>Where something external, unknown or unplaced could change a condition's answer, the resource
 * is {@linkplain NotChecked not checked}. A condition that names the types it applies to is refused
 * by {@link Selection#should} for any other. The name of a load balancer, pool or subnet may be a
 * glob.
 *
 * <p>Each method that takes no lambda is also a word of rule files, under the same name.
 */
public final class RuleLanguage {
  private RuleLanguage() {}

  /** Every virtual network. */
  public static Selection<VirtualNetwork> networks() {
    return new Selection<>(NETWORK);
  }

  /** Every subnet. */
  public static Selection<Subnet> subnets() {
    return new Selection<>(SUBNET);
  }

  /** Every public IP. */
  public static Selection<PublicIp> publicIps() {
    return new Selection<>(PUBLIC_IP);
  }

  /** Every NIC. */
  public static Selection<Nic> nics() {
    return new Selection<>(NIC);
  }

  /** Every IP configuration of a NIC. */
  public static Selection<IpConfiguration> ipConfigurations() {
    return new Selection<>(IP_CONFIGURATION);
  }

  /** Every VM. */
  public static Selection<Vm> vms() {
    return new Selection<>(VM);
  }

  /** Every scale set. */
  public static Selection<ScaleSet> scaleSets() {
    return new Selection<>(SCALE_SET);
  }

  /** Every load balancer. */
  public static Selection<LoadBalancer> loadBalancers() {
    return new Selection<>(LOAD_BALANCER);
  }

  /** Every frontend. */
  public static Selection<Frontend> frontends() {
    return new Selection<>(FRONTEND);
  }

  /** Every backend pool. */
  public static Selection<BackendPool> pools() {
    return new Selection<>(POOL);
  }

  /** Every pool member that is given by address. */
  public static Selection<PoolAddress> poolAddresses() {
    return new Selection<>(POOL_ADDRESS);
  }

  /** Every probe. */
  public static Selection<Probe> probes() {
    return new Selection<>(PROBE);
  }

  /** Every load-balancing rule. */
  public static Selection<LoadBalancingRule> loadBalancingRules() {
    return new Selection<>(LOAD_BALANCING_RULE);
  }

  /** Every inbound NAT rule. */
  public static Selection<NatRule> natRules() {
    return new Selection<>(NAT_RULE);
  }

  /** Every inbound NAT pool. */
  public static Selection<NatPool> natPools() {
    return new Selection<>(NAT_POOL);
  }

  /** Every outbound rule. */
  public static Selection<OutboundRule> outboundRules() {
    return new Selection<>(OUTBOUND_RULE);
  }

  /** Every Traffic Manager profile. */
  public static Selection<TrafficManagerProfile> profiles() {
    return new Selection<>(PROFILE);
  }

  /** Every Traffic Manager endpoint. */
  public static Selection<Endpoint> endpoints() {
    return new Selection<>(ENDPOINT);
  }

  /** Every security group. */
  public static Selection<SecurityGroup> securityGroups() {
    return new Selection<>(ResourceType.SECURITY_GROUP);
  }

  /** Every security rule. */
  public static Selection<SecurityRule> securityRules() {
    return new Selection<>(ResourceType.SECURITY_RULE);
  }

  /** Every application security group. */
  public static Selection<ApplicationSecurityGroup> applicationSecurityGroups() {
    return new Selection<>(ResourceType.APPLICATION_SECURITY_GROUP);
  }

  /** Every route table. */
  public static Selection<RouteTable> routeTables() {
    return new Selection<>(ResourceType.ROUTE_TABLE);
  }

  /** Every route. */
  public static Selection<Route> routes() {
    return new Selection<>(ResourceType.ROUTE);
  }

  /** Every NAT gateway. */
  public static Selection<NatGateway> natGateways() {
    return new Selection<>(ResourceType.NAT_GATEWAY);
  }

  /** Every public IP prefix. */
  public static Selection<PublicIpPrefix> publicIpPrefixes() {
    return new Selection<>(ResourceType.PUBLIC_IP_PREFIX);
  }

  /** Every peering. */
  public static Selection<Peering> peerings() {
    return new Selection<>(ResourceType.PEERING);
  }

  /** Every application gateway. */
  public static Selection<ApplicationGateway> applicationGateways() {
    return new Selection<>(ResourceType.APPLICATION_GATEWAY);
  }

  /** Every gateway frontend. */
  public static Selection<AppGatewayFrontend> appGatewayFrontends() {
    return new Selection<>(ResourceType.APP_GATEWAY_FRONTEND);
  }

  /** Every gateway listener. */
  public static Selection<AppGatewayListener> appGatewayListeners() {
    return new Selection<>(ResourceType.APP_GATEWAY_LISTENER);
  }

  /** Every gateway rule. */
  public static Selection<AppGatewayRule> appGatewayRules() {
    return new Selection<>(ResourceType.APP_GATEWAY_RULE);
  }

  /** Every gateway path map. */
  public static Selection<AppGatewayPathMap> appGatewayPathMaps() {
    return new Selection<>(ResourceType.APP_GATEWAY_PATH_MAP);
  }

  /** Every gateway redirect. */
  public static Selection<AppGatewayRedirect> appGatewayRedirects() {
    return new Selection<>(ResourceType.APP_GATEWAY_REDIRECT);
  }

  /** Every gateway pool. */
  public static Selection<AppGatewayPool> appGatewayPools() {
    return new Selection<>(ResourceType.APP_GATEWAY_POOL);
  }

  /** Every gateway backend setting. */
  public static Selection<AppGatewaySetting> appGatewaySettings() {
    return new Selection<>(ResourceType.APP_GATEWAY_SETTING);
  }

  /** Every gateway probe. */
  public static Selection<AppGatewayProbe> appGatewayProbes() {
    return new Selection<>(ResourceType.APP_GATEWAY_PROBE);
  }

  /** Every firewall. */
  public static Selection<NetworkService> firewalls() {
    return new Selection<>(ResourceType.FIREWALL);
  }

  /** Every bastion. */
  public static Selection<NetworkService> bastions() {
    return new Selection<>(ResourceType.BASTION);
  }

  /** Every virtual network gateway. */
  public static Selection<NetworkService> networkGateways() {
    return new Selection<>(ResourceType.NETWORK_GATEWAY);
  }

  /** Every private endpoint. */
  public static Selection<NetworkService> privateEndpoints() {
    return new Selection<>(ResourceType.PRIVATE_ENDPOINT);
  }

  /** Every private link service. */
  public static Selection<NetworkService> privateLinkServices() {
    return new Selection<>(ResourceType.PRIVATE_LINK_SERVICE);
  }

  /** Every resource that can have tags, whatever its type. */
  public static Selection<Resource> taggableResources() {
    ImmutableList.Builder<ResourceType<? extends Resource>> types = ImmutableList.builder();
    ResourceType.values().stream().filter(ResourceType::isTagged).forEach(types::add);
    return new Selection<>("taggable resources", types.build());
  }

  /** A VM, NIC or scale set is in some pool. A NAT rule alone does not count. */
  public static Condition<Resource> beBehindALoadBalancer() {
    return MembershipConditions.behindAny();
  }

  /**
   * A VM, NIC or scale set is in a pool of the load balancer or application gateway {@code NAME} or
   * {@code GROUP/NAME}.
   */
  public static Condition<Resource> beBehind(String loadBalancer) {
    return MembershipConditions.within("be behind " + loadBalancer, LOAD_BALANCER, loadBalancer);
  }

  /**
   * A VM, NIC or scale set is in the pool {@code NAME}, {@code LB/NAME} or longer, by association
   * or by address.
   */
  public static Condition<Resource> beInPool(String pool) {
    return MembershipConditions.within("be in pool " + pool, POOL, pool);
  }

  /**
   * A VM, NIC, IP configuration, scale set, load balancer or frontend has at least one address in
   * the subnet {@code NAME}, {@code NETWORK/NAME} or longer.
   */
  public static Condition<Resource> beInSubnet(String subnet) {
    return SelectorConditions.inSubnet(subnet);
  }

  /** A resource is in a region. A child is in its parent's. */
  public static Condition<Resource> beInRegion(String region) {
    return SelectorConditions.inRegion(region);
  }

  /** A resource's whole name fits a glob: {@code *} is any text. Letter case is ignored. */
  public static Condition<Resource> beNamed(String glob) {
    return SelectorConditions.named(glob);
  }

  /**
   * A resource's whole name matches a regular expression. Letter case counts.
   *
   * @throws InputException if it is malformed
   */
  public static Condition<Resource> haveNameMatching(String regex) {
    return AttributeConditions.nameMatching(regex);
  }

  /** A top-level resource has a tag. Its name is compared without letter case. */
  public static Condition<Resource> beTagged(String name) {
    return SelectorConditions.tagged(Selectors.tagged(name), name);
  }

  /** A top-level resource's tag has a value. As in Azure, the value's letter case counts. */
  public static Condition<Resource> beTagged(String name, String value) {
    return SelectorConditions.tagged(Selectors.tagged(name, value), name);
  }

  /** A top-level resource's tag has one of these values. As in Azure, their letter case counts. */
  public static Condition<Resource> beTagged(String name, String value, String... others) {
    Selector<Resource> allowed = Selectors.tagged(name, value);
    for (String other : others) {
      allowed = allowed.or(Selectors.tagged(name, other));
    }
    String values = String.join(" or ", Lists.asList(value, others));
    return SelectorConditions.tagged(
        Selector.of("tagged " + name + "=" + values, allowed::test), name);
  }

  /**
   * An attribute has one of these values: {@code have(Vm.SIZE, "Standard_D*")}, {@code
   * have(Nic.IP_FORWARDING, false)}. They are compared as text, without letter case, and may be
   * globs. Each item of a list must be one of them. An attribute that is not set fails.
   *
   * @throws InputException if the attribute can never have such a value
   */
  public static <T extends Resource> Condition<T> have(
      Attribute<T, ?> attribute, Object value, Object... others) {
    return AttributeConditions.oneOf(attribute, Lists.asList(value, others));
  }

  /**
   * An attribute passes a test of your own: {@code have(Vm.NICS, "in pairs", nics -> nics.size() ==
   * 2)}. The description follows the attribute's name.
   */
  public static <T extends Resource, V> Condition<T> have(
      Attribute<T, V> attribute, String description, Predicate<? super V> test) {
    return AttributeConditions.meeting(attribute, description, test);
  }

  /**
   * A numeric attribute is set, to that much or more.
   *
   * @throws IllegalArgumentException if it is no number
   */
  public static <T extends Resource> Condition<T> haveAtLeast(
      Attribute<T, ?> attribute, int least) {
    return AttributeConditions.numeric(attribute, "at least " + least, value -> value >= least);
  }

  /**
   * A numeric attribute is set, to that much or less.
   *
   * @throws IllegalArgumentException if it is no number
   */
  public static <T extends Resource> Condition<T> haveAtMost(Attribute<T, ?> attribute, int most) {
    return AttributeConditions.numeric(attribute, "at most " + most, value -> value <= most);
  }

  /** A selector takes the resource: {@code be(inZone("1"))}. */
  public static <T extends Resource> Condition<T> be(Selector<? super T> selector) {
    return SelectorConditions.of(selector);
  }

  /**
   * A VM, NIC, scale set or pool has no public IP of its own, and no rule of a load balancer or an
   * application gateway leads to it from a public frontend, even by way of an internal load
   * balancer. A load balancer or a gateway has no such way in. Outbound rules and security groups
   * do not count.
   */
  public static Condition<Resource> haveNoPublicEntry() {
    return Condition.builtIn(
            "have no public entry", topology -> new PublicEntries(topology)::lacksAny)
        .onlyFor(NIC, VM, SCALE_SET, LOAD_BALANCER, POOL, APPLICATION_GATEWAY, APP_GATEWAY_POOL);
  }

  /**
   * A pool's VMs and scale sets are in at least that many availability zones between them. A scale
   * set or a public IP is set to at least that many.
   *
   * @throws IllegalArgumentException if the count is below 1
   */
  public static Condition<Resource> spanZones(int count) {
    return Condition.builtIn(
            "span " + atLeast(count, "zone"),
            topology -> {
              PoolCensus census = new PoolCensus(topology);
              return resource -> census.spans(count, resource);
            })
        .onlyFor(PUBLIC_IP, SCALE_SET, POOL, APP_GATEWAY_POOL);
  }

  /**
   * The selected VMs are in at least that many availability zones between them, in each region that
   * has any of them. A region that fails is one finding.
   *
   * @throws IllegalArgumentException if the count is below 1
   */
  public static Condition<Vm> spreadAcrossZones(int count) {
    return Condition.collective(
        "spread across " + atLeast(count, "zone"), vms -> new ZoneSpread(count, vms)::around);
  }

  /**
   * A pool holds at least that many machines. A VM counts once, however many of its addresses are
   * members. So does a NIC or an address with no known VM. A scale set counts its instances. A
   * drained member does not count.
   *
   * @throws IllegalArgumentException if the count is below 1
   */
  public static <T extends AssociationTarget> Condition<T> haveAtLeastMembers(int count) {
    return Condition.<T>builtIn(
            "have " + atLeast(count, "member"),
            topology -> {
              PoolCensus census = new PoolCensus(topology);
              return pool -> census.hasAtLeast(count, pool);
            })
        .onlyFor(POOL, APP_GATEWAY_POOL);
  }

  /**
   * A load-balancing rule or a load balancer has a health probe. A pool is served by at least one
   * load-balancing rule, and each of those has a probe.
   */
  public static Condition<Resource> haveAProbe() {
    return Condition.builtIn("have a probe", topology -> new ProbeCoverage(topology)::of)
        .onlyFor(LOAD_BALANCER, POOL, LOAD_BALANCING_RULE);
  }

  /**
   * A load balancer, pool, load-balancing rule, NAT rule, NAT pool, profile, endpoint, NAT gateway,
   * or application gateway with its rules and pools, still serves whichever one VM is lost. One
   * that serves nothing to begin with fails.
   */
  public static Condition<Resource> surviveLossOfAnyVm() {
    return SurvivalConditions.surviveLossOfAny(Failure.Kind.VM);
  }

  /**
   * {@link #surviveLossOfAnyVm} for any one availability zone. What rests on VMs or a private
   * frontend with no zone fails, as they could be in any.
   */
  public static Condition<Resource> surviveLossOfAnyZone() {
    return SurvivalConditions.surviveLossOfAny(Failure.Kind.ZONE);
  }

  /** {@link #surviveLossOfAnyVm} for any one region. */
  public static Condition<Resource> surviveLossOfAnyRegion() {
    return SurvivalConditions.surviveLossOfAny(Failure.Kind.REGION);
  }

  /**
   * Some packet from the source certainly reaches it on one of the ports, and is answered. Negated,
   * none can on any. It applies to machines, subnets, load balancers, gateways and profiles.
   */
  public static Condition<Resource> beReachableFrom(End source, PortSet ports) {
    return ReachConditions.reachableFrom(source, ReachConditions.sources(source), ports);
  }

  /** The same from at least one of the selected machines, subnets, networks or groups. */
  public static Condition<Resource> beReachableFrom(Selection<?> sources, PortSet ports) {
    return ReachConditions.reachableFrom(sources, ReachConditions.sources(sources), ports);
  }

  /**
   * Apart from the source, neither the internet nor any other machine can reach it on the ports.
   * Whether the source itself can is for {@link #beReachableFrom(End, PortSet)}.
   */
  public static Condition<Resource> beReachableOnlyFrom(End source, PortSet ports) {
    return ReachConditions.reachableOnlyFrom(source, ReachConditions.sources(source), ports);
  }

  /** The same apart from the selected machines, subnets, networks or groups. */
  public static Condition<Resource> beReachableOnlyFrom(Selection<?> sources, PortSet ports) {
    return ReachConditions.reachableOnlyFrom(sources, ReachConditions.sources(sources), ports);
  }

  /** The internet can reach it on no TCP or UDP port but these. */
  public static Condition<Resource> exposeOnly(PortSet ports) {
    return ReachConditions.exposeOnly(ports);
  }

  /** A VM, NIC, IP configuration or scale set can open some connection to the internet. */
  public static Condition<Resource> haveAWayOut() {
    return ReachConditions.wayOut();
  }

  /** {@link End#internet}, for the conditions about reachability. */
  public static End internet() {
    return End.internet();
  }

  /** One TCP port. {@link PortSet} also has ranges and UDP. */
  public static PortSet port(int port) {
    return PortSet.port(port);
  }

  /** These TCP ports. */
  public static PortSet ports(int first, int... more) {
    return PortSet.ports(first, more);
  }

  /** The opposite of a condition. What is unknown stays unknown. */
  public static <T extends Resource> Condition<T> not(Condition<T> condition) {
    return condition.negate();
  }

  /**
   * Any test of your own. The description completes "VMs should ...". Where it reads anything that
   * the input does not tell, the resource is not checked, whatever it returns or throws.
   */
  public static <T extends Resource> Condition<T> satisfy(
      String description, Predicate<? super T> test) {
    return satisfy(description, (resource, topology) -> test.test(resource));
  }

  /** {@link #satisfy(String, Predicate)} for a test that needs the topology too. */
  public static <T extends Resource> Condition<T> satisfy(
      String description, BiPredicate<? super T, Topology> test) {
    boolean negative = description.startsWith("not ");
    String claim = description.substring(negative ? "not ".length() : 0);
    String verb = claim.startsWith("be ") ? "it is " : "it does ";
    String rest = claim.substring(claim.startsWith("be ") ? "be ".length() : 0);
    return Condition.of(
        description,
        topology ->
            resource -> {
              boolean holds = test.test(resource, topology);
              return Observation.of(holds, verb + (holds != negative ? "" : "not ") + rest);
            });
  }

  private static String atLeast(int count, String noun) {
    checkArgument(count >= 1, "At least %s %ss asks nothing. Give 1 or more.", count, noun);
    return "at least " + count + " " + noun + (count == 1 ? "" : "s");
  }
}
