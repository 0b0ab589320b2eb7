package io.github.aztopo.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random sequences, with the generated code run by aztopo's own evaluator. */
class RegeneratingPropertyTest {
  private static final int SEQUENCES = Integer.getInteger("sequences", 8);

  @Test
  void noMembershipIsLostOrMisdirected(@TempDir Path directory) throws IOException {
    Set<String> outcomes = new HashSet<>();
    for (int seed = 0; seed < SEQUENCES; seed++) {
      WebTier tier = new WebTier(directory.resolve("seed" + seed));
      Sequence sequence = new Sequence(tier, tier::evaluate, seed);

      sequence.run(15);

      outcomes.addAll(sequence.outcomes.keySet());
    }
    assertThat(outcomes)
        .containsExactlyInAnyOrder("applied", "applied stale", "stopped", "refused", "released");
  }
}
