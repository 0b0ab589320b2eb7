package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.rules.azure.Parts.allow;
import static io.github.aztopo.rules.azure.Parts.extra;
import static io.github.aztopo.rules.azure.Parts.ipv6;
import static io.github.aztopo.rules.azure.Parts.nic;
import static io.github.aztopo.rules.azure.Parts.nicIn;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.primary;
import static io.github.aztopo.rules.azure.Parts.scaleSet;
import static io.github.aztopo.rules.azure.Parts.template;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.ApplicationSecurityGroup;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.SecurityGroup;
import io.github.aztopo.model.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApplicationSecurityGroupRulesTest extends Scenarios {
  private static Topology.Builder groups(Object... parts) {
    return with(
        ApplicationSecurityGroup.named("web"),
        ApplicationSecurityGroup.named("db"),
        List.of(parts));
  }

  private static List<Object> member(String nic, String subnet, String group) {
    return List.of(nicIn(nic, subnet), Association.toApplicationSecurityGroup(nic + "/ip", group));
  }

  @Test
  void oneNetwork() {
    about("asg-single-vnet");
    legal(groups(member("m", "a", "web"), member("n", "b", "web"), member("o", "c", "db")));
    error(groups(member("m", "a", "web"), member("n", "c", "web")));
    error(
        groups(
            member("m", "c", "web"),
            scaleSet("set", template().addApplicationSecurityGroup("web"))));
    notChecked(with(outside(APPLICATION_SECURITY_GROUP, "web"), member("m", "a", "web")));
  }

  @Test
  void oneNetworkForARule() {
    about("asg-rule-single-vnet");
    List<Object> rule =
        List.of(
            SecurityGroup.named("nsg"),
            allow("r", 100).addSourceGroup("web").addDestinationGroup("db"));
    legal(groups(rule, member("m", "a", "web"), member("n", "b", "db")));
    legal(groups(rule, member("m", "a", "web")));
    error(groups(rule, member("m", "a", "web"), member("n", "c", "db")));
  }

  @Test
  void sameOnANic() {
    about("asg-same-on-nic");
    Object first = Association.toApplicationSecurityGroup("n/ip", "web");
    legal(
        groups(
            nic("n", primary(), extra("x")),
            first,
            Association.toApplicationSecurityGroup("n/x", "web")));
    legal(groups(nic("n", primary(), ipv6("v6")), first));
    error(groups(nic("n", primary(), extra("x")), first));
  }
}
