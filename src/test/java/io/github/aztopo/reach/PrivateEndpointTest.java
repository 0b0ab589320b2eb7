package io.github.aztopo.reach;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.Topologies;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateEndpointTest {
  @Test
  void whatBlocksAMachineMayNotBlockAPrivateEndpoint(@TempDir Path folder) throws IOException {
    Path document =
        Files.writeString(
            folder.resolve("data.yaml"),
            """
            version: 1
            defaults: {resourceGroup: shop, region: eastus}
            networks:
              main:
                prefixes: 10.0.0.0/16
                subnets: {app: 10.0.1.0/24, data: {prefixes: 10.0.2.0/24, securityGroup: nsg}}
            securityGroups:
              nsg: {securityRules: {no-sql: {priority: 100, access: Deny, destinationPorts: 1433}}}
            privateEndpoints: {sql: {subnets: data, privateAddresses: 10.0.2.4}}
            """);
    Reach reach = Reach.in(Topologies.read(document));

    assertThat(reach.from("app").to("10.0.2.4").port(1433).verdict())
        .isEqualTo(Reachability.UNKNOWN);
    assertThat(reach.from("app").to("10.0.2.5").port(1433).verdict())
        .isEqualTo(Reachability.BLOCKED);
    assertThat(reach.from("app").to("10.0.2.4").port(443).verdict())
        .isEqualTo(Reachability.ALLOWED);
  }
}
