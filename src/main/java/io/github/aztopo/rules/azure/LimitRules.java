package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.NAT_POOL;
import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NETWORK;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.OUTBOUND_RULE;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.Frontend;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.NatPool;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.OutboundRule;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.model.Vm;
import io.github.aztopo.rules.Severity;
import io.github.aztopo.traffic.Listener;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How many of each thing Azure allows. */
final class LimitRules extends Chapter {
  private static final int RULES_PER_NIC = 300;
  private static final int ADDRESSES_PER_MACHINE = 256;

  private final AzureRule networkLimits =
      error(
          "vnet-limits",
          Scope.of(NETWORK, SUBNET, NIC),
          "A network has at most 3,000 subnets and 20 DNS servers. More than 65,536 private addresses in use is a warning.",
          "Split the network, or remove what is over the limit.");
  private final AzureRule nicLimits =
      error(
          "nic-limits",
          Scope.ofMembersAnd(NIC, VM, LOAD_BALANCING_RULE, NAT_RULE, OUTBOUND_RULE),
          "A NIC has at most 256 IP configurations, and at most 300 rules reach it. More than 256 addresses on a VM is a warning.",
          "Spread the addresses or the rules over more NICs and machines.");
  private final AzureRule balancerLimits =
      error(
          "lb-limits",
          Scope.ofMembersAnd(LOAD_BALANCER, LOAD_BALANCING_RULE, NAT_RULE, OUTBOUND_RULE)
              .via(LoadBalancer.SKU, LoadBalancingRule.FRONTEND, LoadBalancingRule.POOLS),
          "A load balancer has at most 600 frontends (Basic 200), 1,500 load-balancing and NAT rules (Basic 250) and 600 outbound rules. A pool has at most 5,000 members (Basic and Global 300). Counted once for each rule, the backends of a frontend are at most 10,000, and of all frontends 500,000.",
          "Spread the load over more pools, frontends or load balancers.");
  private final AzureRule idleTimeout =
      error(
          "idle-timeout-range",
          Sources.azurerm("lb_rule"),
          Scope.of(PUBLIC_IP, LOAD_BALANCING_RULE, NAT_RULE, NAT_POOL, OUTBOUND_RULE),
          "An idle timeout is at least 4 minutes, and at most 30 on a public IP, 100 on an inbound rule and 120 on an outbound rule. More than 30 on a NAT rule or a NAT pool is a warning.",
          "Choose a timeout within the bounds, and keep idle connections alive from one end.");
  private final AzureRule quotas =
      warning(
          "subscription-limits",
          Scope.of(NETWORK, NIC, LOAD_BALANCER, PROFILE),
          "A subscription has at most 200 profiles, and in each region 1,000 networks, 1,000 load balancers and 65,536 NICs.",
          "Ask Microsoft to raise the quota, or use another subscription.");

  LimitRules() {
    super("Limits", Sources.LIMITS);
  }

  @Override
  void inspect(Inspection in) {
    checkNetworks(in);
    checkAddressesPerMachine(in);
    Multiset<Ref<?>> rulesByTarget = HashMultiset.create();
    for (Balancer balancer : in.wiring.balancers()) {
      checkBalancer(in, balancer, rulesByTarget);
    }
    checkRulesPerNic(in, rulesByTarget);
    checkIdleTimeouts(in);
    checkQuota(in, NETWORK, 1_000);
    checkQuota(in, LOAD_BALANCER, 1_000);
    checkQuota(in, NIC, 65_536);
    checkQuota(in, PROFILE, 200);
  }

  private void checkNetworks(Inspection in) {
    Multiset<Ref<VirtualNetwork>> addresses = HashMultiset.create();
    for (IpConfiguration configuration : in.topology.all(IP_CONFIGURATION)) {
      addresses.add(in.wiring.networkOf(configuration.subnet()));
    }
    for (VirtualNetwork network : in.own(NETWORK)) {
      Check check = in.check(networkLimits, network);
      check.atMost(in.topology.children(network.id(), SUBNET).size(), 3_000, "subnets");
      check.requireKnown(network, VirtualNetwork.DNS_SERVERS);
      check.atMost(network.dnsServers().size(), 20, "DNS servers");
      check.atMost(Severity.WARNING, addresses.count(network.id()), 65_536, "private addresses");
    }
  }

  private void checkAddressesPerMachine(Inspection in) {
    for (Nic nic : in.own(NIC)) {
      Check check = in.check(nicLimits, nic);
      check.requireKnown(nic, Nic.IP_CONFIGURATIONS);
      check.atMost(nic.ipConfigurations().size(), ADDRESSES_PER_MACHINE, "IP configurations");
    }
    for (Vm vm : in.own(VM)) {
      if (vm.nics().size() > 1) {
        int addresses = 0;
        int most = 0;
        for (Nic nic : in.topology.nicsOf(vm)) {
          addresses += nic.ipConfigurations().size();
          most = Math.max(most, nic.ipConfigurations().size());
        }
        if (most <= ADDRESSES_PER_MACHINE) {
          in.check(nicLimits, vm)
              .atMost(Severity.WARNING, addresses, ADDRESSES_PER_MACHINE, "private addresses");
        }
      }
    }
  }

  private void checkBalancer(Inspection in, Balancer balancer, Multiset<Ref<?>> rulesByTarget) {
    boolean basic = balancer.is(Sku.BASIC);
    boolean poolsFit = true;
    for (Pool pool : balancer.pools) {
      if (!pool.backends.isEmpty()) {
        Check check =
            in.checkEither(balancerLimits, pool.id, pool.backends.get(0).id())
                .blaming(pool.backends);
        pool.isCounted(check);
        poolsFit &=
            check.atMost(pool.size(), basic || balancer.isGlobal() ? 300 : 5_000, "pool members");
      }
    }
    Map<Ref<Frontend>, Long> backends = new LinkedHashMap<>();
    for (Listener listener : balancer.listeners) {
      rulesByTarget.add(listener.id());
      for (Ref<BackendPool> pool : listener.pools()) {
        rulesByTarget.add(pool);
        backends.put(
            listener.frontend(),
            backends.getOrDefault(listener.frontend(), 0L) + in.wiring.pool(pool).size());
      }
    }
    for (OutboundRule rule : balancer.outboundRules) {
      rulesByTarget.add(rule.pool());
    }
    if (!in.owns(balancer.id)) {
      for (Listener first : Iterables.limit(balancer.listeners, 1)) {
        in.check(balancerLimits, first.id()).requireDefined(balancer.id);
      }
      return;
    }
    Check check = in.check(balancerLimits, balancer.id);
    check.atMost(balancer.frontends.size(), basic ? 200 : 600, "frontends");
    check.atMost(balancer.listeners.size(), basic ? 250 : 1_500, "load-balancing and NAT rules");
    check.atMost(balancer.outboundRules.size(), 600, "outbound rules");
    if (poolsFit) {
      checkBackendsPerFrontend(in, check, backends);
    }
  }

  private void checkBackendsPerFrontend(
      Inspection in, Check balancer, Map<Ref<Frontend>, Long> backends) {
    String what = "backends, counted once for each rule";
    long total = 0;
    boolean eachFits = true;
    for (Map.Entry<Ref<Frontend>, Long> frontend : backends.entrySet()) {
      total += frontend.getValue();
      if (in.owns(frontend.getKey())) {
        eachFits &=
            in.check(balancerLimits, frontend.getKey()).atMost(frontend.getValue(), 10_000, what);
      }
    }
    if (eachFits) {
      balancer.atMost(total, 500_000, what);
    }
  }

  /** A pool that alone has too many rules is reported once, and not for each of its NICs. */
  private void checkRulesPerNic(Inspection in, Multiset<Ref<?>> rulesByTarget) {
    Set<Ref<?>> crowded = new HashSet<>();
    for (Wiring.Attachment attachment : in.wiring.attachments()) {
      int rules = 0;
      Ref<?> cause = attachment.id();
      for (Wiring.Joiner joiner : attachment.joiners()) {
        for (Ref<?> target : joiner.targets()) {
          int count = rulesByTarget.count(target);
          rules += count;
          if (count > RULES_PER_NIC && in.owns(target)) {
            cause = target;
          }
        }
      }
      if (rules > RULES_PER_NIC && crowded.add(cause)) {
        in.check(nicLimits, cause)
            .blaming(cause.type() == POOL ? in.wiring.pool(cause.as(POOL)).backends : List.of())
            .refusedAs("LoadBalancerRuleCountLimitReachedForNic")
            .fail("%s rules reach %s, and the limit is %s.", rules, attachment.id(), RULES_PER_NIC);
      }
    }
  }

  private void checkIdleTimeouts(Inspection in) {
    for (PublicIp ip : in.own(PUBLIC_IP)) {
      checkIdleTimeout(in, ip, PublicIp.IDLE_TIMEOUT_MINUTES, 30);
    }
    for (LoadBalancingRule rule : in.own(LOAD_BALANCING_RULE)) {
      checkIdleTimeout(in, rule, LoadBalancingRule.IDLE_TIMEOUT_MINUTES, 100);
    }
    for (OutboundRule rule : in.own(OUTBOUND_RULE)) {
      checkIdleTimeout(in, rule, OutboundRule.IDLE_TIMEOUT_MINUTES, 120);
    }
    for (NatRule rule : in.own(NAT_RULE)) {
      checkNatIdleTimeout(in, rule, NatRule.IDLE_TIMEOUT_MINUTES);
    }
    for (NatPool pool : in.own(NAT_POOL)) {
      checkNatIdleTimeout(in, pool, NatPool.IDLE_TIMEOUT_MINUTES);
    }
  }

  private <R extends Resource> void checkNatIdleTimeout(
      Inspection in, R resource, Attribute<R, Integer> timeout) {
    int minutes = timeout.get(resource);
    if (checkIdleTimeout(in, resource, timeout, 100) && minutes > 30) {
      in.check(idleTimeout, resource)
          .warn("Its idle timeout is %s minutes, and the azurerm provider allows 30.", minutes);
    }
  }

  @CanIgnoreReturnValue
  private <R extends Resource> boolean checkIdleTimeout(
      Inspection in, R resource, Attribute<R, Integer> timeout, int most) {
    Check check = in.check(idleTimeout, resource);
    check.refusedAs(
        resource instanceof PublicIp
            ? "PublicIPIdleTimeoutIsOutOfRange"
            : "RuleIdleTimeoutIsOutOfRange");
    return check.requireKnown(resource, timeout)
        && check.inRange("idle timeout in minutes", timeout.get(resource), 4, most);
  }

  /**
   * A subscription is no resource of the model, so the finding goes on the first one over quota.
   */
  private void checkQuota(Inspection in, ResourceType<?> type, int most) {
    if (in.topology.all(type).size() <= most) {
      return;
    }
    Multiset<List<?>> counts = HashMultiset.create();
    for (Resource resource : in.own(type)) {
      if (counts.add(List.of(resource.id().subscription(), resource.region()), 1) == most) {
        in.check(quotas, resource)
            .fail("It is one %s more than the usual quota of %s.", type, most);
      }
    }
  }
}
