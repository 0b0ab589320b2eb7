package io.github.aztopo.diagram;

import static java.util.Comparator.comparing;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.text.Holes;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Lines of printable text of a bounded size, which each format still has to escape. */
record Label(List<String> lines, Tone tone) {
  /** Above the 80 characters of an Azure name. */
  private static final int LONGEST_LINE = 100;

  private static final int MOST_LINES = 5;

  static Label of(List<String> lines, Set<Marks.Mark> marks) {
    List<Marks.Mark> gravestFirst =
        ImmutableList.sortedCopyOf(
            comparing(Marks.Mark::tone).reversed().thenComparing(Marks.Mark::text), marks);
    return new Label(
        Stream.concat(firstFew(lines), firstFew(Lists.transform(gravestFirst, Marks.Mark::text)))
            .map(Label::printable)
            .toList(),
        marks.isEmpty() ? Tone.PLAIN : gravestFirst.get(0).tone());
  }

  private static Stream<String> firstFew(List<String> lines) {
    List<String> distinct = lines.stream().filter(line -> !line.isEmpty()).distinct().toList();
    return distinct.size() <= MOST_LINES
        ? distinct.stream()
        : Stream.concat(
            distinct.stream().limit(MOST_LINES - 1),
            Stream.of("and " + (distinct.size() - MOST_LINES + 1) + " more"));
  }

  /** One line, with what cannot be shown replaced. A long one keeps both of its ends. */
  static String printable(String text) {
    int[] points =
        Holes.display(text).codePoints().map(point -> isVisible(point) ? point : 0xFFFD).toArray();
    if (points.length <= LONGEST_LINE) {
      return new String(points, 0, points.length);
    }
    int half = LONGEST_LINE / 2;
    return new String(points, 0, half) + "..." + new String(points, points.length - half, half);
  }

  private static boolean isVisible(int point) {
    int type = Character.getType(point);
    return type != Character.CONTROL
        && type != Character.FORMAT
        && type != Character.SURROGATE
        && type != Character.LINE_SEPARATOR
        && type != Character.PARAGRAPH_SEPARATOR
        && point != 0xFFFE
        && point != 0xFFFF;
  }
}
