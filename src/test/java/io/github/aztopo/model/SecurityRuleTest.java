package io.github.aztopo.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SecurityRuleTest {
  private static SecurityRule.Builder rule() {
    return SecurityRule.named("nsg/all").allow(100);
  }

  @Test
  void aLoneWildcardEqualsNamingNothing() {
    SecurityRule spelled =
        rule().source("*").destination("*").addSourcePort("*").addDestinationPort("*").build();

    assertThat(spelled).isEqualTo(rule().build());
    assertThat(spelled.allSources()).containsExactly("*");
  }

  @Test
  void aWildcardBesideAnotherFormIsKeptForTheChecks() {
    SecurityRule mixed =
        rule()
            .source("*")
            .addSourceGroup("web")
            .addDestinationPort("*")
            .addDestinationPort("22")
            .build();

    assertThat(mixed.source()).hasValue("*");
    assertThat(mixed.destinationPorts()).containsExactly("*", "22");
  }
}
