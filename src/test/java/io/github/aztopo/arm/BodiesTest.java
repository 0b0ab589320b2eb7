package io.github.aztopo.arm;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.ResourceType;
import io.github.aztopo.value.Table;
import org.junit.jupiter.api.Test;

class BodiesTest {
  @Test
  void everyAttributeIsBoundOrDeclaredAbsent() {
    assertThat(Bodies.tables().values()).flatMap(Table::unbound).isEmpty();
  }

  @Test
  void everyTypeThatIsNotInlineHasATable() {
    assertThat(Bodies.tables().keySet())
        .containsExactlyInAnyOrderElementsOf(
            ResourceType.values().stream().filter(type -> !type.isInline()).toList());
  }
}
