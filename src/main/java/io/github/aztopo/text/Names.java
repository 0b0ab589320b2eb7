package io.github.aztopo.text;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableSortedSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** How aztopo compares names, and how its messages list and suggest them. */
public final class Names {
  private static final int MOST_LISTED = 10;
  private static final int MOST_SUGGESTED = 3;
  private static final int LONGEST_COMPARED = 100;

  private Names() {}

  /** The form in which names are compared: Azure ignores letter case. */
  public static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** The plural of a noun such as {@code VM} or {@code pool address}. */
  public static String plural(String noun) {
    return noun + (noun.endsWith("s") || noun.endsWith("x") ? "es" : "s");
  }

  /** The first ten items, separated by commas, and how many more there are. */
  public static String list(Collection<?> items) {
    String shown = items.stream().limit(MOST_LISTED).map(String::valueOf).collect(joining(", "));
    int hidden = items.size() - MOST_LISTED;
    return hidden > 0 ? shown + " and " + hidden + " more" : shown;
  }

  /**
   * A sentence to append to an error about {@code mistyped}, starting with a space: the nearest
   * candidates, or else the choices. Empty if there are no candidates.
   */
  public static String suggest(String mistyped, Iterable<String> candidates) {
    ImmutableSortedSet<String> choices = ImmutableSortedSet.copyOf(candidates);
    List<String> nearest = nearest(fold(mistyped), choices);
    if (!nearest.isEmpty()) {
      return " Did you mean " + String.join(" or ", nearest) + "?";
    }
    return choices.isEmpty() ? "" : " Choose from: " + list(choices) + ".";
  }

  private static List<String> nearest(String mistyped, Set<String> choices) {
    List<String> nearest = new ArrayList<>();
    if (mistyped.length() > LONGEST_COMPARED) {
      return nearest;
    }
    int best = Math.max(2, mistyped.length() / 3);
    for (String choice : choices) {
      if (Math.abs(choice.length() - mistyped.length()) > best) {
        continue;
      }
      int distance = editDistance(mistyped, fold(choice));
      if (distance < best) {
        best = distance;
        nearest.clear();
      }
      if (distance == best && distance < choice.length() && nearest.size() < MOST_SUGGESTED) {
        nearest.add(choice);
      }
    }
    return nearest;
  }

  static int editDistance(String from, String to) {
    int[] row = new int[to.length() + 1];
    Arrays.setAll(row, column -> column);
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0];
      row[0] = i;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[to.length()];
  }
}
