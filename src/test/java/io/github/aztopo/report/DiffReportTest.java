package io.github.aztopo.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Sku;
import io.github.aztopo.model.Vm;
import io.github.aztopo.testing.Cases;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class DiffReportTest {
  private static final TopologyDiff DIFF =
      TopologyDiff.between(
          Cases.tiers()
              .add(PublicIp.named("ip").sku(Sku.UNKNOWN))
              .add(Association.toPool("app-poc-1-nic/ipconfig1", "app-lb/app-address-pool"))
              .build(),
          Cases.tiers()
              .add(PublicIp.named("ip").dnsLabel("shop"))
              .add(Vm.named("new").origin(Origin.ofLine("new.yaml", 3)))
              .build());

  @Test
  void textIsTheDiffsOwnWithAFinalNewline() {
    assertThat(DiffReport.text(DIFF))
        .startsWith("+ VM new\n")
        .endsWith("\n1 added, 1 changed, 1 removed, 1 not compared.\n");
  }

  @Test
  void jsonHoldsEveryFact() throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    assertThat(mapper.readTree(DiffReport.json(DIFF)))
        .isEqualTo(
            mapper.readTree(
                """
                {"added": [{"type": "vms", "resource": "new", "origin": "new.yaml:3"}],
                 "removed": [{"type": "associations",
                   "key": "test-rg/app-poc-1-nic/ipconfig1|test-rg/app-lb/app-address-pool",
                   "nic": "app-poc-1-nic", "ipConfiguration": "ipconfig1",
                   "loadBalancer": "app-lb", "pool": "app-address-pool", "origin": null}],
                 "changed": [{"type": "publicIps", "resource": "ip", "origin": null,
                   "attributes": [{"attribute": "dnsLabel", "old": null, "new": "shop"}]}],
                 "notCompared": [{"type": "publicIps", "resource": "ip",
                   "message": "For the public IP ip, the old topology does not tell: sku."}],
                 "warnings": [{"kind": "emptied", "type": "pools", "resource": "app-lb/app-address-pool",
                   "message": "The backend pool app-lb/app-address-pool would be left empty, and its \
                rules would serve nothing. Add the new members before removing the old."}],
                 "opened": [{"verdict": "allowed", "ports": "all",
                   "from": {"name": "app-poc-1", "resources": ["app-poc-1"]}, "to": {"name": "internet"}}],
                 "closed": [{"verdict": "allowed", "ports": "tcp/22",
                   "from": {"name": "app-poc-1, app-poc-2 and 4 more", "resources": ["app-poc-1", "app-poc-2",
                     "db-poc-2", "service-poc-1", "service-poc-2", "db-poc-1"]},
                   "to": {"name": "app-lb", "resources": ["app-lb"]}}]}
                """));
  }
}
