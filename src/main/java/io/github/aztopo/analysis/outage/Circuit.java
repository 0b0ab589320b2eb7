package io.github.aztopo.analysis.outage;

import com.google.common.collect.ImmutableList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Threshold gates over {@link Availability}s. A gate keeps count of its inputs at each level, so
 * trying a failure costs as much as it changes: losing one VM of a large pool stops at the pool.
 */
@SuppressWarnings("EnumOrdinal") // Counts are kept by level, in arrays that never leave this class.
final class Circuit {
  private static final ImmutableList<Availability> BEST_FIRST =
      ImmutableList.copyOf(Availability.values()).reverse();

  /** Holds when enough of its inputs do. Gates are numbered so that inputs come first. */
  static final class Gate {
    private final int number;
    private final int needed;
    private final boolean negated;
    private final int[] inputsAt = new int[BEST_FIRST.size()];
    private final List<Gate> outputs = new ArrayList<>(1);
    private final Availability normal;

    private Gate(int number, Availability normal) {
      this.number = number;
      this.needed = 0;
      this.negated = false;
      this.normal = normal;
    }

    private Gate(int number, int needed, boolean negated, List<Gate> inputs) {
      this.number = number;
      this.needed = needed;
      this.negated = negated;
      inputs.forEach(input -> inputsAt[input.normal.ordinal()]++);
      this.normal = levelGiven(inputsAt);
    }

    /** Its level with nothing lost. */
    Availability normal() {
      return normal;
    }

    private Availability levelGiven(int[] counts) {
      int reached = 0;
      Availability result = Availability.DOWN;
      for (Availability level : BEST_FIRST) {
        reached += counts[level.ordinal()];
        if (reached >= needed) {
          result = level;
          break;
        }
      }
      return negated ? result.negate() : result;
    }
  }

  private int gates;

  /** A gate with no inputs, which only {@link #propagate} changes. */
  Gate source(Availability normal) {
    return new Gate(gates++, normal);
  }

  Gate atLeast(int needed, List<Gate> inputs) {
    return connect(needed, false, inputs);
  }

  Gate all(List<Gate> inputs) {
    return atLeast(inputs.size(), inputs);
  }

  Gate all(Gate... inputs) {
    return all(List.of(inputs));
  }

  Gate any(List<Gate> inputs) {
    return atLeast(1, inputs);
  }

  Gate any(Gate... inputs) {
    return any(List.of(inputs));
  }

  Gate not(Gate input) {
    return connect(1, true, List.of(input));
  }

  /** Holds if {@code sure} does, fails if {@code possible} does, and is in doubt in between. */
  Gate between(Gate sure, Gate possible) {
    return any(sure, all(source(Availability.PRESUMED), possible));
  }

  /** For inputs of which some matter, and the topology does not tell which. */
  Gate someOf(List<Gate> inputs) {
    return inputs.isEmpty() ? source(Availability.DOWN) : between(all(inputs), any(inputs));
  }

  /**
   * Holds while every input that held before the failure does. One that is only presumed to have
   * held may not have, so its loss alone leaves the answer in doubt.
   */
  Gate allThatServed(List<Gate> inputs) {
    List<Gate> served = inputs.stream().filter(input -> input.normal != Availability.DOWN).toList();
    List<Gate> needed = new ArrayList<>(List.of(any(served)));
    served.forEach(
        input ->
            needed.add(
                input.normal == Availability.UP
                    ? input
                    : any(input, source(Availability.PRESUMED))));
    return all(needed);
  }

  private Gate connect(int needed, boolean negated, List<Gate> inputs) {
    Gate gate = new Gate(gates++, needed, negated, inputs);
    inputs.forEach(input -> input.outputs.add(gate));
    return gate;
  }

  /** The gates that leave their normal level when those sources take those levels. */
  static Map<Gate, Availability> propagate(Map<Gate, Availability> sources) {
    Map<Gate, Availability> changed = new LinkedHashMap<>();
    TreeMap<Gate, int[]> pending = new TreeMap<>(Comparator.comparingInt(gate -> gate.number));
    BiConsumer<Gate, Availability> settle =
        (gate, level) -> {
          if (level != gate.normal) {
            changed.put(gate, level);
            for (Gate output : gate.outputs) {
              int[] counts = pending.computeIfAbsent(output, unused -> output.inputsAt.clone());
              counts[gate.normal.ordinal()]--;
              counts[level.ordinal()]++;
            }
          }
        };
    sources.forEach(settle);
    while (!pending.isEmpty()) {
      Map.Entry<Gate, int[]> next = pending.pollFirstEntry();
      settle.accept(next.getKey(), next.getKey().levelGiven(next.getValue()));
    }
    return changed;
  }
}
