package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.ENDPOINT;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.rules.azure.Parts.FAR;
import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.external;
import static io.github.aztopo.rules.azure.Parts.named;
import static io.github.aztopo.rules.azure.Parts.nested;
import static io.github.aztopo.rules.azure.Parts.outside;
import static io.github.aztopo.rules.azure.Parts.profile;
import static io.github.aztopo.rules.azure.Parts.undecidedTarget;
import static io.github.aztopo.rules.azure.Parts.unplaced;
import static io.github.aztopo.rules.azure.Parts.weighted;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.ClientRange;
import io.github.aztopo.model.Endpoint;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.RoutingMethod;
import io.github.aztopo.model.TrafficManagerProfile;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RoutingRulesTest extends Scenarios {
  private static TrafficManagerProfile.Builder by(RoutingMethod method) {
    return profile("tm", method);
  }

  private static Endpoint.Builder range(String name, String first, String last) {
    return named(name)
        .addClientRange(
            ClientRange.builder()
                .first(IpAddress.parse(first))
                .last(Optional.ofNullable(last).map(IpAddress::parse))
                .build());
  }

  private static Endpoint.Builder block(String name, String first, int scope) {
    return named(name)
        .addClientRange(ClientRange.builder().first(IpAddress.parse(first)).scope(scope).build());
  }

  @Test
  void performance() {
    about("tm-performance-needs-location");
    legal(
        bare(
            by(RoutingMethod.PERFORMANCE),
            named("tm/a").location(Region.of("eastus")),
            Endpoint.named("tm/b").resourceId(FAR + "sites/app")));
    errors(
        2,
        bare(
            by(RoutingMethod.PERFORMANCE),
            named("tm/a"),
            weighted("child"),
            nested("tm", "child")));
    legal(bare(weighted("tm"), named("tm/a")));
    notChecked(bare(by(RoutingMethod.PERFORMANCE), named("tm/a").addUnknownAttribute("location")));
    notChecked(bare(outside(PROFILE, "tm"), named("tm/a"), named("tm/b")));
    notChecked(
        bare(by(RoutingMethod.PERFORMANCE).addUnknownAttribute("routingMethod"), named("tm/a")));
  }

  @Test
  void geography() {
    about("tm-geo-mapping");
    legal(
        bare(
            by(RoutingMethod.GEOGRAPHIC),
            named("tm/a").addGeoMapping("GEO-EU"),
            named("tm/b").addGeoMapping("IE")));
    error(bare(by(RoutingMethod.GEOGRAPHIC), named("tm/a")));
    error(
        bare(
            by(RoutingMethod.GEOGRAPHIC),
            named("tm/a").addGeoMapping("US"),
            named("tm/b").addGeoMapping("us")));
    legal(
        bare(weighted("tm"), named("tm/a").addGeoMapping("US"), named("tm/b").addGeoMapping("US")));
    notChecked(
        bare(by(RoutingMethod.GEOGRAPHIC), named("tm/a").addUnknownAttribute("geoMappings")));
    notChecked(
        bare(
            profile("rg/tm", RoutingMethod.GEOGRAPHIC).external(true),
            named("tm/a").addGeoMapping("US")));
  }

  @Test
  void clientRanges() {
    about("tm-subnet-ranges");
    legal(
        bare(
            by(RoutingMethod.SUBNET),
            block("tm/a", "1.1.1.0", 24),
            range("tm/b", "1.1.2.0", "1.1.2.0"),
            range("tm/c", "1.1.0.255", null),
            block("tm/d", "1.1.3.1", 32),
            named("tm/e")));
    error(
        bare(
            by(RoutingMethod.SUBNET),
            block("tm/a", "1.1.1.0", 24),
            range("tm/b", "1.1.1.255", "1.1.2.9")));
    error(
        bare(
            by(RoutingMethod.SUBNET), range("tm/a", "1.1.1.7", null), block("tm/b", "0.0.0.0", 0)));
    error(bare(by(RoutingMethod.SUBNET), range("tm/a", "1.1.1.2", "1.1.1.1")));
    error(bare(by(RoutingMethod.SUBNET), range("tm/a", "1.1.1.2", "fd00::1")));
    errors(
        3,
        bare(
            by(RoutingMethod.SUBNET),
            block("tm/a", "1.1.1.1", 24),
            block("tm/b", "1.1.1.1", 33),
            block("tm/c", "0.0.0.0", -1)));
    notChecked(bare(by(RoutingMethod.SUBNET), named("tm/a").addUnknownAttribute("clientRanges")));
    notChecked(bare(profile("rg/tm", RoutingMethod.SUBNET).external(true), named("tm/a")));
  }

  @Test
  void multiValue() {
    about("tm-multivalue");
    legal(
        bare(
            by(RoutingMethod.MULTI_VALUE).maxReturn(8),
            external("tm/a", "8.8.8.8"),
            external("tm/b", "2600::1"),
            weighted("top"),
            nested("top", "tm")));
    error(bare(by(RoutingMethod.MULTI_VALUE), external("tm/a", "8.8.8.8"), named("tm/b")));
    error(
        bare(by(RoutingMethod.MULTI_VALUE).maxReturn(1), weighted("child"), nested("tm", "child")));
    warning(bare(by(RoutingMethod.MULTI_VALUE).maxReturn(10)));
    error(bare(by(RoutingMethod.MULTI_VALUE).maxReturn(11)));
    error(bare(by(RoutingMethod.MULTI_VALUE).maxReturn(0)));
    notChecked(bare(by(RoutingMethod.MULTI_VALUE), undecidedTarget("tm/a")));
  }

  @Test
  void someoneAnswersEveryClient() {
    about("tm-no-catch-all");
    List<Object> geographic = List.of(by(RoutingMethod.GEOGRAPHIC), weighted("child"));
    legal(bare(geographic));
    legal(bare(geographic, nested("tm", "child").addGeoMapping("world")));
    warning(bare(geographic, nested("tm", "child").addGeoMapping("US")));
    warning(bare(geographic, nested("tm", "child").addGeoMapping("WORLD").enabled(false)));
    warning(bare(geographic, named("tm/a").addGeoMapping("WORLD")));
    notChecked(
        bare(
            geographic, nested("tm", "child").addGeoMapping("US"), unplaced(ENDPOINT, null, null)));
    warning(bare(by(RoutingMethod.SUBNET), block("tm/a", "1.1.1.0", 24)));
    legal(bare(by(RoutingMethod.SUBNET), block("tm/a", "1.1.1.0", 24), named("tm/b")));
    legal(bare(by(RoutingMethod.SUBNET), block("tm/a", "0.0.0.0", 0)));
  }

  @Test
  void azurermRequiresMaxReturn() {
    about("tm-multivalue");
    legal(with(profile("tm", RoutingMethod.MULTI_VALUE).origin(Parts.AZURERM).maxReturn(2)));
    error(with(profile("tm", RoutingMethod.MULTI_VALUE).origin(Parts.AZURERM)));
  }
}
