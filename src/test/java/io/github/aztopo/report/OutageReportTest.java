package io.github.aztopo.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.github.aztopo.analysis.Failure;
import io.github.aztopo.analysis.Outage;
import io.github.aztopo.analysis.SinglePoints;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.read.TerraformJson;
import io.github.aztopo.testing.Cases;
import io.github.aztopo.testing.Estate;
import io.github.aztopo.value.Source;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutageReportTest {
  private static Topology read(String name, String file) {
    return TerraformJson.read(Source.of(Cases.recorded(name, file)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"state.json", "terraform.tfstate"})
  void losingOneZoneOfTheZonesCaseTakesDownOneRule(String file) {
    Topology topology = read("zones", file);

    Outage outage = Outage.of(topology, Failure.zone("eastus2/2"));
    assertThat(outage.down())
        .extracting(effect -> effect.resource().name())
        .containsExactly("SSHHost1");

    assertThat(OutageReport.text(outage))
        .isEqualTo(
            """
            Losing zone eastus2/2: 1 down, 0 degraded, 0 unknown.

            Down:
              NAT rule externallb/SSHHost1
                public IP edge-lbpip1 is lost; VM edge-1 is lost
            """);
  }

  @Test
  void jsonListsNamesAndThenDetails() throws IOException {
    String json = OutageReport.json(Outage.of(read("zones", "state.json"), Failure.vm("edge-1")));

    assertThat(new ObjectMapper().readTree(json))
        .isEqualTo(
            new ObjectMapper()
                .readTree(
                    """
                    {"failures": [{"kind": "vm", "name": "edge-1"}],
                     "down": ["externallb/SSHHost1"], "degraded": [], "unknown": [], "idle": [],
                     "details": [{"resource": "externallb/SSHHost1", "type": "NAT rule", "status": "down",
                                  "reason": "VM edge-1 is lost", "origin": "azurerm_lb_nat_rule.ssh[1]"}]}
                    """));
  }

  @Test
  void singlePointsNameARiskFromEveryZoneOnce() throws IOException {
    SinglePoints points =
        SinglePoints.of(
            new Estate()
                .vm("a", "eastus")
                .service("web", "eastus", "a")
                .service("new", "eastus")
                .build());

    assertThat(OutageReport.text(points))
        .isEqualTo(
            """
            5 single points of failure.

            Losing VM a takes down:
              load-balancing rule web/https
                backend pool web/pool loses its only member: a

            Losing region eastus takes down:
              load-balancing rule web/https
                public IP web-ip is lost; backend pool web/pool loses its only member: a

            Losing zone eastus/1 or zone eastus/2 or zone eastus/3 may take down:
              load-balancing rule web/https
                VM a has no zone, so Azure may have put it in a lost one

            Serving nothing to begin with:
              load-balancing rule new/https
                backend pool new/pool has no members
            """);
    JsonNode json = new ObjectMapper().readTree(OutageReport.json(points));
    assertThat(json.path("singlePoints").findValuesAsText("name"))
        .containsExactly("a", "eastus/1", "eastus/2", "eastus/3", "eastus");
    assertThat(json.at("/singlePoints/1/atRisk")).hasToString("[\"web/https\"]");
    assertThat(json.path("down")).hasToString("[\"web/https\"]");
  }

  @Test
  void havingNothingToLoseIsNoAllClear() {
    assertThat(OutageReport.text(SinglePoints.of(read("tiers", "state.json"))))
        .startsWith("No single point of failure found, but some services serve nothing.");
    assertThat(
            OutageReport.text(Outage.of(read("counted", "state.json"), Failure.vm("avd-std-00"))))
        .contains("The input has no load-balancing rule");
  }

  @Test
  void noSinglePointIsNotAllClearWhileSomethingIsUnknown() {
    Estate estate =
        new Estate()
            .profile(
                "shop", RoutingMethod.WEIGHTED, Endpoint.named("shop/cdn").host("cdn.example.com"));

    assertThat(OutageReport.text(SinglePoints.of(estate.build())))
        .startsWith("No single point of failure found, but some services are unknown.\n")
        .contains("endpoint shop/cdn leads to cdn.example.com, outside the input");
  }
}
