package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.value.LimitException;
import io.github.aztopo.value.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The instances of a resource or module block.
 *
 * @param value what a reference to the block gives
 */
record Instances<T>(List<T> instances, Value value) {
  /** Makes an instance for each element of a repetition. */
  static <T> Instances<T> of(
      Block block,
      Repetition repetition,
      Limits limits,
      Function<Repetition.Element, T> make,
      Function<T, Value> asValue) {
    try {
      limits.instances(repetition.size());
    } catch (LimitException e) {
      throw e.at(block.place());
    }
    List<T> instances = new ArrayList<>(repetition.size());
    List<Value> values = new ArrayList<>(repetition.size());
    for (int i = 0; i < repetition.size(); i++) {
      T instance = make.apply(repetition.element(i));
      instances.add(instance);
      values.add(asValue.apply(instance));
    }
    return new Instances<>(instances, repetition.collect(values));
  }
}
