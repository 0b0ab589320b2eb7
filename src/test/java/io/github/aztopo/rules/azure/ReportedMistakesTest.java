package io.github.aztopo.rules.azure;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.Topologies;
import io.github.aztopo.rules.Finding;
import io.github.aztopo.rules.Severity;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Mistakes from public bug reports, rebuilt as Terraform directories, each beside its repair. */
class ReportedMistakesTest {
  private static final Path CASES = Path.of("src", "test", "resources", "judging");

  private static List<Finding> findings(Path directory) {
    return AzureRules.all().evaluate(Topologies.read(directory)).findings();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          vms-in-another-region | error [lb-single-vnet] | in the region canadacentral
          rule-without-pool-or-probe | warning [rule-without-backends] | It forwards to no pool.
          static-without-address | error [private-ip-static-given] | it gives no address
          malformed-monitor-path | error [tm-monitor-path] | not a well-formed URL path
          standard-lb-without-nsg | warning [standard-without-nsg] | so Azure keeps tcp/443 closed
          internal-lb-no-outbound | warning [no-outbound-path] | they have no other way out
          public-lb-no-rule-no-outbound | warning [no-outbound-path] | they have no other way out
          gateway-nsg-management-ports | warning [appgw-nsg-inbound] | edge-nsg must admit GatewayManager on tcp/65200-65535
          nsg-same-priority | error [nsg-priority-unique] | are both Inbound with priority
          nat-gateway-two-zones | error [natgw-limits] | takes at most one zone
          spokes-overlap | error [peering-no-overlap] | are both peered with
          appliance-route-without-next-hop | error [route-next-hop-ip] | needs a next-hop address
          gateway-basic-ip | error [appgw-frontend] | shop-agw needs a Standard static public IP
          """)
  void theMistakeIsNamedAndTheRepairIsNot(String name, String verdict, String words) {
    Path directory = CASES.resolve("reports").resolve(name);

    assertThat(findings(directory))
        .filteredOn(finding -> finding.toString().startsWith(verdict))
        .singleElement()
        .asString()
        .contains(words);
    assertThat(findings(directory.resolve("fixed")))
        .noneMatch(
            finding ->
                finding.severity() == Severity.ERROR || finding.toString().startsWith(verdict));
  }

  @Test
  void whatAzurermRefusesOnApplyIsAnError() {
    assertThat(findings(CASES.resolve("apply-refusals")))
        .filteredOn(finding -> finding.severity() == Severity.ERROR)
        .extracting(Finding::rule)
        .containsExactly(
            "nic-ipv4-needs-subnet",
            "pool-address-network",
            "pool-sync-mode",
            "private-ip-static-given",
            "tm-multivalue");
  }

  @ParameterizedTest
  @CsvSource({"lb-without-rule, lb-without-rule", "pip-two-owners, pip-single-owner"})
  void aDirectoryBreaksItsRule(String name, String rule) {
    assertThat(findings(CASES.resolve(name))).extracting(Finding::rule).contains(rule);
  }
}
