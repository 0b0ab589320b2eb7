package io.github.aztopo.rules.azure;

import static io.github.aztopo.rules.azure.Parts.bare;
import static io.github.aztopo.rules.azure.Parts.named;
import static io.github.aztopo.rules.azure.Parts.times;
import static io.github.aztopo.rules.azure.Parts.weighted;
import static io.github.aztopo.rules.azure.Parts.with;

import io.github.aztopo.model.Monitor;
import io.github.aztopo.model.ProbeProtocol;
import io.github.aztopo.model.TrafficManagerProfile;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class ProfileRulesTest extends Scenarios {
  private static TrafficManagerProfile.Builder monitored(UnaryOperator<Monitor.Builder> change) {
    return weighted("tm").monitor(change.apply(Monitor.builder()).build());
  }

  private static Monitor.Builder decorated(Monitor.Builder monitor, int count) {
    for (int i = 0; i < count; i++) {
      monitor.putHeader("h" + i, "v").addStatusRange("20" + i + "-20" + i);
    }
    return monitor;
  }

  @Test
  void pathGoesWithHttp() {
    about("tm-monitor-path");
    legal(bare(monitored(m -> m.protocol(ProbeProtocol.HTTP).path("/"))));
    legal(bare(monitored(m -> decorated(m, 1))));
    error(bare(monitored(m -> m.path("/"))));
    error(bare(monitored(m -> m.protocol(ProbeProtocol.HTTPS))));
    notChecked(bare(weighted("tm").addUnknownAttribute("monitor")));
  }

  @Test
  void timing() {
    about("tm-monitor-timing");
    legal(bare(monitored(m -> m.intervalSeconds(10).timeoutSeconds(9).toleratedFailures(9))));
    legal(bare(monitored(m -> m.timeoutSeconds(5).toleratedFailures(0))));
    legal(bare(monitored(m -> m.timeoutSeconds(10))));
    error(bare(monitored(m -> m.intervalSeconds(10).timeoutSeconds(10))));
    errors(2, bare(monitored(m -> m.timeoutSeconds(11).toleratedFailures(10))));
    errors(2, bare(monitored(m -> m.timeoutSeconds(4).toleratedFailures(-1))));
    error(bare(monitored(m -> m.intervalSeconds(20))));
  }

  @Test
  void dnsNames() {
    about("tm-dns-name-unique");
    legal(bare(weighted("tm").dnsName("one"), weighted("rg2/tm").dnsName("two")));
    error(bare(weighted("one").dnsName("shop"), weighted("two").dnsName("Shop")));
    notChecked(bare(weighted("tm").addUnknownAttribute("dnsName")));
  }

  @Test
  void limits() {
    about("tm-limits");
    legal(
        bare(
            monitored(m -> decorated(m, 8).port(65535)).ttlSeconds(2147483647),
            times(200, i -> named("tm/e" + i))));
    legal(bare(monitored(m -> m.port(1)).ttlSeconds(0)));
    errors(
        5,
        bare(
            monitored(m -> decorated(m, 9).port(65536)).ttlSeconds(2147483648L),
            times(201, i -> named("tm/e" + i))));
    errors(2, bare(monitored(m -> m.port(0)).ttlSeconds(-1)));
    notChecked(bare(weighted("tm").addUnknownAttribute("ttlSeconds")));
  }

  @Test
  void wellFormedPath() {
    about("tm-monitor-path");
    Monitor.Builder https = Monitor.builder().protocol(ProbeProtocol.HTTPS);
    legal(with(weighted("tm").monitor(https.path("/a%20b/ready?deep=1&x=*").build())));
    error(with(weighted("tm").monitor(https.path("/{tenant}/ready").build())));
    warning(with(weighted("tm").monitor(https.path("/a b").build())));
  }

  @Test
  void dnsNameSyntax() {
    about("tm-dns-name-valid");
    legal(with(weighted("tm").dnsName("eu.shop-1")));
    warning(with(weighted("tm").dnsName("bad_name!")));
  }
}
