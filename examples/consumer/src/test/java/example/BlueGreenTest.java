package example;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.aztopo.analysis.TopologyDiff;
import io.github.aztopo.mapping.Reconciliation;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BlueGreenTest {
  private final FakeAzure azure = new FakeAzure();
  private final BlueGreen shop = new BlueGreen(azure.network(), azure.compute());

  BlueGreenTest() throws IOException {}

  @AfterEach
  void stop() {
    azure.stop();
  }

  @Test
  void azureEndsUpAsPlanned() {
    Reconciliation change = shop.move("web-3", "green");

    assertEquals(
        """
        + web-3-nic/ipconfig1 -> web-lb/green
        - web-3-nic/ipconfig1 -> web-lb/blue""",
        change.toString());
    TopologyDiff diff = TopologyDiff.between(change.topology(), shop.read());
    assertTrue(diff.isEmpty(), diff::toString);
    assertEquals(List.of("web-3", "web-3-nic"), azure.written());
  }

  @Test
  void aMoveThatBreaksARuleWritesNothing() {
    AssertionError refusal = assertThrows(AssertionError.class, () -> shop.move("web-4", "blue"));

    assertTrue(refusal.getMessage().startsWith("error [pairs] backend pool web-lb/green"));
    assertEquals(List.of(), azure.written());
  }
}
