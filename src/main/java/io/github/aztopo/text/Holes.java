package io.github.aztopo.text;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Text that may have {@linkplain Hole holes} in it, such as <code>rg-{random_pet.suffix.id}</code>.
 *
 * <p>A hole may turn out to be any text, even none. A comparison has an answer only if that answer
 * is the same however the holes are filled, and is empty otherwise. Comparisons mind letter case:
 * {@linkplain Names#fold fold} names first.
 */
public final class Holes {
  private Holes() {}

  /** Whether the text has a hole. */
  public static boolean in(String text) {
    return nextStart(text, 0) >= 0;
  }

  /** The holes, from left to right. */
  public static ImmutableList<Hole> of(String text) {
    ImmutableList.Builder<Hole> holes = ImmutableList.builder();
    for (int start = nextStart(text, 0); start >= 0; start = nextStart(text, start + 1)) {
      holes.add(Hole.decode(text, start, end(text, start)));
    }
    return holes.build();
  }

  /** The text before, between and after the holes: one part more than there are holes. */
  public static List<String> knownParts(String text) {
    List<String> parts = new ArrayList<>();
    int position = 0;
    for (int start = nextStart(text, 0); start >= 0; start = nextStart(text, position)) {
      parts.add(text.substring(position, start));
      position = end(text, start);
    }
    parts.add(text.substring(position));
    return parts;
  }

  /** The text up to the first hole. */
  public static String knownPrefix(String text) {
    int start = nextStart(text, 0);
    return start < 0 ? text : text.substring(0, start);
  }

  /** The least length that the text can turn out to have. */
  public static int knownLength(String text) {
    return in(text) ? String.join("", knownParts(text)).length() : text.length();
  }

  /** The text as people see it, with each hole's label in braces. */
  public static String display(String text) {
    return replace(text, Hole::toString);
  }

  /** The text with something else in the place of each hole. */
  public static String replace(String text, Function<Hole, String> replacement) {
    int start = nextStart(text, 0);
    if (start < 0) {
      return text;
    }
    StringBuilder result = new StringBuilder();
    int position = 0;
    for (; start >= 0; start = nextStart(text, position)) {
      result.append(text, position, start);
      position = end(text, start);
      result.append(replacement.apply(Hole.decode(text, start, position)));
    }
    return result.append(text, position, text.length()).toString();
  }

  /** The options that would fill the holes, each once. */
  public static ImmutableList<String> options(String text) {
    ImmutableSet.Builder<String> options = ImmutableSet.builder();
    of(text).forEach(hole -> options.addAll(hole.options()));
    return options.build().asList();
  }

  /** A sentence to append to a message, starting with a space. Empty if no option would help. */
  public static String advice(String text) {
    List<String> options = options(text);
    return options.isEmpty() ? "" : " Give " + String.join(" and ", options) + ".";
  }

  /** Whether two texts are equal. A hole equals itself, and may or may not equal another. */
  public static Optional<Boolean> equal(String left, String right) {
    boolean identical = left.equals(right);
    if (identical || !(in(left) || in(right))) {
      return Optional.of(identical);
    }
    int head = commonPrefix(left, right);
    String leftRest = left.substring(head);
    String rightRest = right.substring(head);
    int tail = commonSuffix(leftRest, rightRest);
    return unlessImpossible(
        knownParts(leftRest.substring(0, leftRest.length() - tail)),
        knownParts(rightRest.substring(0, rightRest.length() - tail)));
  }

  /** Whether two names are the same or could turn out to be. Letter case is ignored. */
  public static boolean couldBeSameName(String left, String right) {
    return equal(Names.fold(left), Names.fold(right)).orElse(true);
  }

  /** Whether the text starts with the prefix. */
  public static Optional<Boolean> startsWith(String text, String prefix) {
    if (text.startsWith(prefix)) {
      return Optional.of(true);
    }
    int head = commonPrefix(text, prefix);
    List<String> pattern = knownParts(prefix.substring(head));
    pattern.add("");
    return unlessImpossible(knownParts(text.substring(head)), pattern);
  }

  /** Whether the text ends with the suffix. */
  public static Optional<Boolean> endsWith(String text, String suffix) {
    if (text.endsWith(suffix)) {
      return Optional.of(true);
    }
    int tail = commonSuffix(text, suffix);
    List<String> pattern = knownParts(suffix.substring(0, suffix.length() - tail));
    pattern.add(0, "");
    return unlessImpossible(knownParts(text.substring(0, text.length() - tail)), pattern);
  }

  /** Whether the part occurs in the text. */
  public static Optional<Boolean> contains(String text, String part) {
    if (text.contains(part)) {
      return Optional.of(true);
    }
    List<String> pattern = knownParts(part);
    pattern.add(0, "");
    pattern.add("");
    return unlessImpossible(knownParts(text), pattern);
  }

  /** False if no text fits both patterns, each given as the literals around its wildcards. */
  static Optional<Boolean> unlessImpossible(List<String> left, List<String> right) {
    return canMeet(left, right) ? Optional.empty() : Optional.of(false);
  }

  private static boolean canMeet(List<String> left, List<String> right) {
    if (left.size() == 1) {
      return Glob.fits(right, left.get(0));
    }
    if (right.size() == 1) {
      return Glob.fits(left, right.get(0));
    }
    // Each side's wildcards can take up the other's middle, so only the ends can conflict.
    String leftHead = left.get(0);
    String rightHead = right.get(0);
    String leftTail = left.get(left.size() - 1);
    String rightTail = right.get(right.size() - 1);
    return (leftHead.startsWith(rightHead) || rightHead.startsWith(leftHead))
        && (leftTail.endsWith(rightTail) || rightTail.endsWith(leftTail));
  }

  /** The length of what both start with, not counting a hole in which they differ. */
  private static int commonPrefix(String left, String right) {
    int limit = Math.min(left.length(), right.length());
    int length = 0;
    while (length < limit && left.charAt(length) == right.charAt(length)) {
      length++;
    }
    int open = left.lastIndexOf(Hole.OPEN, length - 1);
    return open > left.lastIndexOf(Hole.CLOSE, length - 1) ? open : length;
  }

  /** The length of what both end with, not counting a hole in which they differ. */
  private static int commonSuffix(String left, String right) {
    int limit = Math.min(left.length(), right.length());
    int length = 0;
    while (length < limit
        && left.charAt(left.length() - 1 - length) == right.charAt(right.length() - 1 - length)) {
      length++;
    }
    int close = left.indexOf(Hole.CLOSE, left.length() - length);
    int open = left.indexOf(Hole.OPEN, left.length() - length);
    return close >= 0 && (open < 0 || close < open) ? left.length() - close - 1 : length;
  }

  /** Where the next whole marker starts, or -1. */
  private static int nextStart(String text, int from) {
    int start = text.indexOf(Hole.OPEN, from);
    while (start >= 0 && end(text, start) < 0) {
      start = text.indexOf(Hole.OPEN, start + 1);
    }
    return start;
  }

  /** The index after the marker that starts there, or -1 if it is not whole. */
  private static int end(String text, int start) {
    int position = start + 1;
    while (position < text.length() && Hole.isPayload(text.charAt(position))) {
      position++;
    }
    return position < text.length() && text.charAt(position) == Hole.CLOSE ? position + 1 : -1;
  }
}
