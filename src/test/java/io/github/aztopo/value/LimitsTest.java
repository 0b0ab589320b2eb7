package io.github.aztopo.value;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class LimitsTest {
  private final Limits limits = new Limits();

  @Test
  void aHugeRequestIsRefusedWithoutOverflow() {
    limits.step(1);
    limits.instances(1);
    assertThatThrownBy(() -> limits.step(Long.MAX_VALUE)).hasMessageContaining("50,000,000 steps");
    assertThatThrownBy(() -> limits.instances(Long.MAX_VALUE)).hasMessageContaining("instances");
    assertThatThrownBy(() -> limits.text(Long.MAX_VALUE)).hasMessageContaining("characters");
    assertThatThrownBy(() -> limits.elements(Long.MAX_VALUE)).hasMessageContaining("elements");
  }

  @Test
  void valuesThatAreEachAllowedAddUp() {
    assertThatThrownBy(
            () -> {
              for (int i = 0; i < 100; i++) {
                limits.text(Limits.TEXT_LENGTH);
              }
            })
        .isInstanceOf(LimitException.class)
        .hasMessageContaining("MiB of values");
  }

  @Test
  void leavingGivesDepthBack() {
    for (int i = 0; i < Limits.DEPTH; i++) {
      limits.enter();
    }
    limits.leave();
    limits.enter();
    assertThatThrownBy(limits::enter).hasMessageContaining("in a chain");
  }
}
