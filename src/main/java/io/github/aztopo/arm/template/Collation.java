package io.github.aztopo.arm.template;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import java.util.Arrays;

/**
 * The order of strings in .NET's invariant culture, which Azure's comparisons use: by letter first,
 * and only then lower case before upper.
 */
final class Collation {
  private static final String ORDER =
      " _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789abcdefghijklmnopqrstuvwxyz";

  private Collation() {}

  static int compare(String left, String right) {
    int byLetter = Arrays.compare(ranks(left), ranks(right));
    return byLetter != 0 ? byLetter : right.compareTo(left);
  }

  private static int[] ranks(String text) {
    int[] ranks = Ascii.toLowerCase(text).chars().map(ORDER::indexOf).toArray();
    if (Ints.contains(ranks, -1)) {
      throw new UnknownException("aztopo orders only strings of printable ASCII.");
    }
    return ranks;
  }
}
