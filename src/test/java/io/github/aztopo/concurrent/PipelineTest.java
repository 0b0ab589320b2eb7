package io.github.aztopo.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PipelineTest {
  private final List<Integer> consumed = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 128, 129, 5_000})
  void consumesEveryItemInOrder(int count) {
    int produced =
        Pipeline.<Integer, Integer>run(
            sink -> {
              upTo(count).forEach(sink);
              return count;
            },
            consumed::add);

    assertThat(consumed).isEqualTo(upTo(count)).hasSize(produced);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 200, 2_999, 3_000})
  void throwsTheEarliestFailureAndConsumesNothingAfterIt(int bad) {
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                Pipeline.<Integer, Integer>run(
                    sink -> {
                      upTo(3_000).forEach(sink);
                      throw new IllegalStateException("at 3000");
                    },
                    item -> {
                      if (item >= bad) {
                        throw new IllegalStateException("at " + item);
                      }
                      consumed.add(item);
                    }))
        .withMessage("at " + bad);
    assertThat(consumed).isEqualTo(upTo(bad));
  }

  private static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }
}
