package io.github.aztopo.arm;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.aztopo.model.ResourceType;
import io.github.aztopo.value.Table;
import org.junit.jupiter.api.Test;

class BodiesTest {
  @Test
  void everyAttributeIsBoundOrDeclaredAbsent() {
    assertThat(ResourceType.values().stream().flatMap(type -> Bodies.table(type).stream()))
        .flatMap(Table::unbound)
        .isEmpty();
  }

  @Test
  void everyTypeThatIsNotInlineHasATable() {
    assertThat(ResourceType.values())
        .allMatch(type -> Bodies.table(type).isEmpty() == type.isInline());
  }
}
