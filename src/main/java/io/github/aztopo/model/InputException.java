package io.github.aztopo.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.text.Holes;
import java.util.List;

/**
 * Input that cannot be read or represented. Each problem gives its place, its cause and what to do.
 * A topology that Azure would refuse is not such input: it loads, and the rules report it.
 */
public class InputException extends RuntimeException {
  private static final int MOST_PRINTED = 50;

  private final ImmutableList<String> problems;

  /** One problem. */
  public InputException(String problem) {
    this(ImmutableList.of(problem));
  }

  /** Several problems, found together. */
  public InputException(List<String> problems) {
    super(Holes.display(summarise(problems)));
    this.problems = ImmutableList.copyOf(Lists.transform(problems, Holes::display));
  }

  /** The same problems, each with {@code place} in front. */
  public InputException at(Object place) {
    return new InputException(Lists.transform(problems, problem -> place + ": " + problem));
  }

  /** Every problem. The message holds the first fifty. */
  public ImmutableList<String> problems() {
    return problems;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }

  private static String summarise(List<String> problems) {
    String shown = String.join("\n", Iterables.limit(problems, MOST_PRINTED));
    int hidden = problems.size() - MOST_PRINTED;
    return hidden > 0 ? shown + "\n... and " + hidden + " more" : shown;
  }
}
