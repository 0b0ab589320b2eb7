package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.allow;
import static io.github.aztopo.rules.azure.Parts.binds;
import static io.github.aztopo.rules.azure.Parts.deny;
import static io.github.aztopo.rules.azure.Parts.filtered;
import static io.github.aztopo.rules.azure.Parts.internalLb;
import static io.github.aztopo.rules.azure.Parts.joins;
import static io.github.aztopo.rules.azure.Parts.nat;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.probe;
import static io.github.aztopo.rules.azure.Parts.publicLb;
import static io.github.aztopo.rules.azure.Parts.rule;
import static io.github.aztopo.rules.azure.Parts.subnet;
import static io.github.aztopo.rules.azure.Parts.with;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Topology;
import io.github.aztopo.rules.Finding;
import java.util.List;
import org.junit.jupiter.api.Test;

class InboundTrafficRulesTest extends Scenarios {
  /** The NIC n in subnet s, behind port 443 of lb, which it takes on 8443. */
  private static List<Object> served() {
    return List.of(
        nicIn("n", "s"),
        joins("n", "lb/p"),
        probe(),
        rule("r", 443, "p").backendPort(8443).probe("probe"));
  }

  private static SecurityRule.Builder open(String port) {
    return allow("web", 200).source("Internet").addDestinationPort(port);
  }

  @Test
  void withoutASecurityGroup() {
    about("standard-without-nsg");
    Object bare = subnet("s", "10.0.1.0/24");
    legal(with(publicLb("lb"), served(), filtered()));
    legal(with(internalLb("lb"), served(), bare));
    legal(with(publicLb("lb", Sku.BASIC), served(), bare));
    warning(with(publicLb("lb"), served(), bare, nat("ssh", 2222), binds("n", "lb/ssh")));
  }

  @Test
  void probes() {
    about("probe-blocked");
    legal(
        with(
            internalLb("lb"),
            served(),
            filtered(allow("probe", 100).source("AzureLoadBalancer"), deny("all", 4000))));
    warning(
        with(
            internalLb("lb"),
            served(),
            rule("second", 444, "p").probe("probe"),
            filtered(deny("all", 4000))));
  }

  @Test
  void backendPorts() {
    about("rule-port-blocked");
    legal(with(publicLb("lb"), served(), filtered(open("8443"))));
    legal(with(publicLb("lb"), served(), filtered(open("8443").source("198.41.0.0/24"))));
    legal(with(internalLb("lb"), served(), filtered()));
    warning(with(publicLb("lb"), served(), filtered(open("443"))));
    warning(with(publicLb("lb"), served(), filtered(open("8443").source("AzureLoadBalancer"))));
    notChecked(
        with(publicLb("lb"), served(), filtered(open("8443").source("AzureFrontDoor.Backend"))));
    leftToProbe(with(publicLb("lb"), served(), filtered(deny("all", 4000))));
  }

  @Test
  void clientsInAnApplicationSecurityGroup() {
    about("rule-port-blocked");
    legal(
        with(
            internalLb("lb"),
            served(),
            ApplicationSecurityGroup.named("web"),
            nicIn("client", "s"),
            Association.of(
                Ref.parse(ResourceType.IP_CONFIGURATION, "client/ip"),
                Ref.parse(ResourceType.APPLICATION_SECURITY_GROUP, "web")),
            filtered(
                allow("probe", 100).source("AzureLoadBalancer"),
                allow("web", 200).addSourceGroup("web").addDestinationPort("8443"),
                deny("all", 4000))));
  }

  private static void leftToProbe(Topology.Builder topology) {
    assertThat(AzureRules.all().evaluate(topology.build()).findings())
        .extracting(Finding::rule)
        .contains("probe-blocked")
        .doesNotContain("rule-port-blocked");
  }

  @Test
  void floatingRules() {
    about("rule-port-blocked");
    List<Object> floating =
        List.of(
            publicLb("lb"),
            nicIn("n", "s"),
            joins("n", "lb/p"),
            rule("r", 443, "p").floatingIp(true));
    legal(with(floating, filtered(open("443").destination("198.41.0.4"))));
    warning(with(floating, filtered(open("80"))));
  }

  @Test
  void layers() {
    about("nsg-layers-disagree");
    List<Object> strict = List.of(SecurityGroup.named("own"), nicIn("n", "s").securityGroup("own"));
    legal(
        with(
            filtered(open("80")),
            strict,
            SecurityRule.named("own/web").allow(100).addDestinationPort("80")));
    legal(with(filtered(open("80")), strict, nicIn("other", "s")));
    warning(with(filtered(open("80")), strict));
    warning(
        with(
            filtered(), strict, SecurityRule.named("own/web").allow(100).addDestinationPort("80")));
  }

  @Test
  void shadowed() {
    about("nsg-rule-shadowed");
    legal(with(filtered(open("80"), deny("all", 300))));
    legal(with(filtered(allow("all", 100), open("80"))));
    legal(with(filtered(deny("all", 100).direction(SecurityRule.Direction.OUTBOUND), open("80"))));
    warning(with(filtered(deny("all", 100), open("80"))));
  }
}
