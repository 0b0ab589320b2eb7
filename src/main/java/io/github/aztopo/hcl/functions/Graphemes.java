package io.github.aztopo.hcl.functions;

import com.google.common.base.CharMatcher;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Terraform counts text in grapheme clusters: what a reader takes for one character. */
final class Graphemes {
  private static final CharMatcher SINGLE = CharMatcher.ascii().and(CharMatcher.isNot('\r'));

  private Graphemes() {}

  static int count(String text) {
    return SINGLE.matchesAllOf(text) ? text.length() : boundaries(text).length - 1;
  }

  /** At most {@code length} clusters from an offset, neither of which is negative. */
  static String slice(String text, int offset, int length) {
    int[] boundaries = SINGLE.matchesAllOf(text) ? null : boundaries(text);
    int count = boundaries == null ? text.length() : boundaries.length - 1;
    int start = Math.min(offset, count);
    int end = start + Math.min(length, count - start);
    return boundaries == null
        ? text.substring(start, end)
        : text.substring(boundaries[start], boundaries[end]);
  }

  static String reverse(String text) {
    int[] boundaries = boundaries(text);
    StringBuilder reversed = new StringBuilder(text.length());
    for (int i = boundaries.length - 1; i > 0; i--) {
      reversed.append(text, boundaries[i - 1], boundaries[i]);
    }
    return reversed.toString();
  }

  private static int[] boundaries(String text) {
    IntStream.Builder boundaries = IntStream.builder().add(0);
    for (Matcher cluster = Pattern.compile("\\X").matcher(text); cluster.find(); ) {
      boundaries.add(cluster.end());
    }
    return boundaries.build().toArray();
  }
}
