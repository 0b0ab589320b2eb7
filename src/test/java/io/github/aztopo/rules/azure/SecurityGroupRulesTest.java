package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.rules.azure.Parts.allow;
import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.times;

import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

class SecurityGroupRulesTest extends Scenarios {
  private static Topology.Builder group(Object... rules) {
    return bare(SecurityGroup.named("nsg"), List.of(rules));
  }

  @Test
  void priorities() {
    about("nsg-priority-range");
    legal(group(allow("first", 100), allow("last", 4096)));
    errors(2, group(allow("first", 99), allow("last", 4097)));

    about("nsg-priority-unique");
    legal(group(allow("in", 100), allow("out", 100).direction(SecurityRule.Direction.OUTBOUND)));
    legal(
        group(
            allow("r", 100),
            SecurityGroup.named("second"),
            SecurityRule.named("second/r").deny(100)));
    error(group(allow("http", 100), allow("ssh", 100)));
    notChecked(bare(outside(SECURITY_GROUP, "nsg"), allow("r", 100)));
  }

  @Test
  void ports() {
    about("nsg-port-range");
    legal(group(allow("r", 100).addSourcePort("*").destinationPorts(List.of("0", "80-65535"))));
    error(group(allow("r", 100).addSourcePort("66600")));
    error(group(allow("r", 100).addDestinationPort("80-65536")));
    error(group(allow("r", 100).addDestinationPort("80,443")));
    warning(group(allow("r", 100).addDestinationPort("443-80")));
  }

  @Test
  void addresses() {
    about("nsg-address-valid");
    for (String text :
        List.of("*", "10.0.0.4", "0.0.0.0/0", "ace::/64", "INTERNET", "Sql.westeurope")) {
      legal(group(allow("r", 100).source(text)));
    }
    for (String text :
        List.of("10.0.0.0/42", "10.0.0.256", "10.0.0.4,10.0.0.5", "Virtual Network")) {
      error(group(allow("r", 100).destination(text)));
    }
    for (String text : List.of("10.0.0.4/24", "111", "10.0.0.4-10.0.0.9")) {
      warning(group(allow("r", 100).source(text)));
    }

    about("nsg-single-address-family");
    legal(group(allow("r", 100).source("ace::/64").destination("VirtualNetwork")));
    warning(group(allow("r", 100).source("ace::/64").destination("10.0.0.0/8")));
  }

  @Test
  void lists() {
    about("nsg-no-tag-in-list");
    legal(
        group(allow("r", 100).sources(List.of("10.0.0.0/24", "10.0.1.4")).destination("Internet")));
    error(group(allow("r", 100).sources(List.of("10.0.0.0/24", "Internet"))));
    error(group(allow("r", 100).destinations(List.of("*"))));

    about("nsg-list-no-overlap");
    legal(
        group(
            allow("r", 100)
                .sources(List.of("10.0.0.0/24", "10.0.1.0/24"))
                .destinations(List.of("10.0.0.4"))));
    error(group(allow("r", 100).sources(List.of("10.0.0.0/16", "10.0.1.4"))));
  }

  @Test
  void oneForm() {
    about("nsg-one-address-form");
    Object web = ApplicationSecurityGroup.named("web");
    legal(group(web, allow("r", 100).source("*").addDestinationGroup("web")));
    error(group(web, allow("r", 100).source("*").addSourceGroup("web")));
    error(group(allow("r", 100).destination("*").destinations(List.of("10.0.0.4"))));
  }

  @Test
  void limits() {
    about("nsg-description-length");
    legal(group(allow("r", 100).description("x".repeat(140))));
    error(group(allow("r", 100).description("x".repeat(141))));

    about("nsg-limits");
    legal(group(times(2_000, i -> allow("r" + i, 100 + i))));
    warning(group(times(2_001, i -> allow("r" + i, 100 + i))));
    warning(
        group(
            times(11, i -> ApplicationSecurityGroup.named("g" + i)),
            allow("r", 100)
                .sourceGroups(times(11, i -> Ref.parse(APPLICATION_SECURITY_GROUP, "g" + i)))));
  }
}
