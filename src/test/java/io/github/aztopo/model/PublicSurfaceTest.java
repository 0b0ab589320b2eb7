package io.github.aztopo.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import org.junit.jupiter.api.Test;

class PublicSurfaceTest {
  @Test
  void theReadersPlumbingIsNotPublic() {
    assertThat(Topology.Builder.class.getMethods())
        .extracting(Method::getName)
        .doesNotContain("skipped", "warning");
    assertThat(Association.class.getMethods())
        .extracting(Method::getName)
        .doesNotContain("withAzureId", "withRule");
    assertThat(Topology.class.getMethods())
        .extracting(Method::getName)
        .doesNotContain("withoutUnplaced")
        .containsOnlyOnce("merge");
  }
}
