package io.github.aztopo.model;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.testing.EqualsTester;
import java.util.List;
import org.junit.jupiter.api.Test;

class AzureIdTest {
  private static final String GROUP = "/subscriptions/s/resourceGroups/g";

  private static AzureId id(String below) {
    return AzureId.tryParse(GROUP + below).orElseThrow();
  }

  @Test
  void anyTypeIsTakenApart() {
    AzureId slot = id("/providers/Microsoft.Web/sites/shop/slots/Blue");

    assertThat(slot.type()).isEqualTo("microsoft.web/sites/slots");
    assertThat(slot.name()).isEqualTo("Blue");
    assertThat(slot.ref()).isEmpty();
    assertThat(slot.parent().flatMap(AzureId::parent)).contains(id(""));
    assertThat(id("").parent().flatMap(AzureId::parent)).isEmpty();
  }

  @Test
  void aModelledTypeIsAlsoAReference() {
    AzureId probe = id("/providers/Microsoft.Network/loadBalancers/lb/probes/p");

    assertThat(probe.ref().orElseThrow()).hasToString("g/lb/p");
    assertThat(ResourceType.ofAzureType(probe.type())).contains(ResourceType.PROBE);
  }

  @Test
  void letterCaseIsIgnored() {
    new EqualsTester()
        .addEqualityGroup(id("/providers/a.b/c/d"), id("/PROVIDERS/A.B/C/D/"))
        .addEqualityGroup(id(""))
        .testEquals();
  }

  @Test
  void otherTextIsNoId() {
    assertThat(List.of("", "/", "g/name", "/a/b", GROUP + "/providers"))
        .allMatch(text -> AzureId.tryParse(text).isEmpty());
  }
}
