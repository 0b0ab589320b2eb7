package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Multimap;
import io.github.aztopo.diagram.Graph.Arrow;
import io.github.aztopo.diagram.Graph.Box;
import io.github.aztopo.diagram.Graph.Frame;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.Optional;

/** Writes a {@link Graph} as a Mermaid flowchart. */
final class Mermaid implements Graph.Visitor {
  // Mermaid's default maxEdges and maxTextSize, which a diagram cannot raise for itself.
  private static final int MOST_EDGES = 500;
  private static final int MOST_CHARACTERS = 50_000;

  /** No more than fit in the text, at its shortest for each. */
  private static final int MOST_BOXES = 2_000;

  /**
   * Mermaid looks for "$$", "\n", icon names and its own placeholders after it has decoded
   * references.
   */
  private static final CharMatcher ACTIVE_IN_PAIRS = CharMatcher.anyOf("\\$\u00b6\ufb02");

  private static final String ZERO_WIDTH_SPACE = "#8203;";
  private static final String DASHED = ",stroke-dasharray:4";
  private static final String INK = "color:#0f172a";
  private static final CharMatcher WORD =
      CharMatcher.inRange('a', 'z')
          .or(CharMatcher.inRange('A', 'Z'))
          .or(CharMatcher.inRange('0', '9'));

  private final StringBuilder text = new StringBuilder("flowchart LR\n");

  /** The nodes and frames of each class, by its name and definition. */
  private final Multimap<String, String> classes = LinkedListMultimap.create();

  private int depth = 1;

  private Mermaid() {}

  /** Empty if Mermaid would refuse it. */
  static Optional<String> whole(Graph graph) {
    if (graph.arrows().size() > MOST_EDGES || graph.boxes().size() > MOST_BOXES) {
      return Optional.empty();
    }
    return Optional.of(new Mermaid().write(graph)).filter(text -> text.length() <= MOST_CHARACTERS);
  }

  static String asMuchAsFits(Graph graph) {
    return whole(graph).orElseGet(() -> longestPart(graph));
  }

  private static String longestPart(Graph graph) {
    List<Box> order = graph.byImportance();
    int fits = 0;
    int tooMany = Math.min(order.size(), MOST_BOXES);
    while (tooMany - fits > 1) {
      int middle = (fits + tooMany) / 2;
      if (whole(graph.only(order.subList(0, middle))).isPresent()) {
        fits = middle;
      } else {
        tooMany = middle;
      }
    }
    return new Mermaid().write(graph.only(order.subList(0, fits)));
  }

  private String write(Graph graph) {
    graph.visit(this);
    graph.arrows().forEach(this::arrow);
    for (int i = 0; i < graph.arrows().size(); i++) {
      Tone tone = graph.arrows().get(i).label().tone();
      if (tone != Tone.PLAIN) {
        line("linkStyle " + i + " stroke:" + tone.stroke + ",stroke-width:3px");
      }
    }
    classes
        .asMap()
        .forEach(
            (definition, members) -> {
              line("classDef " + definition);
              line(
                  "class "
                      + String.join(",", members)
                      + " "
                      + definition.substring(0, definition.indexOf(' ')));
            });
    return text.toString();
  }

  @Override
  public void open(Frame frame) {
    line("subgraph " + frame.id() + "[" + quote(List.of(frame.title())) + "]");
    depth++;
    line("direction LR");
    classes.put(
        (frame.absent() ? "absent_" : "")
            + frame.type().collectionName()
            + " fill:"
            + frame.fill()
            + (frame.absent() ? DASHED : "")
            + ",stroke:#94a3b8,font-size:13px,"
            + INK,
        frame.id());
  }

  @Override
  public void box(Box box) {
    String label = quote(box.label().lines());
    line(
        box.id()
            + switch (box.shape()) {
              case PROFILE -> "{{" + label + "}}";
              case ADDRESS -> "([" + label + "])";
              case FRONTEND -> "(" + label + ")";
              case POOL -> "[/" + label + "/]";
              case MACHINES -> "[[" + label + "]]";
              case MACHINE, SERVICE, ABSENT, EMPTY, NOTE -> "[" + label + "]";
            });
    Tone tone = box.label().tone();
    String look =
        tone == Tone.PLAIN
            ? Names.fold(box.shape().name())
                + " fill:"
                + box.shape().fill
                + (box.shape() == Shape.ABSENT ? DASHED : "")
            : "marked_" + Names.fold(tone.name()) + " fill:" + tone.fill + ",stroke-width:3px";
    classes.put(look + ",stroke:" + tone.stroke + "," + INK, box.id());
  }

  @Override
  public void close() {
    depth--;
    line("end");
  }

  private void arrow(Arrow arrow) {
    String stroke =
        switch (arrow.stroke()) {
          case TRAFFIC -> " -->";
          case NAT -> " -.->";
          case HIDDEN -> " ~~~";
          case OUTBOUND, ROUTE -> " -.-";
          case PEERING -> " <==>";
        };
    List<String> lines = arrow.label().lines();
    line(
        arrow.tail().id()
            + stroke
            + (lines.isEmpty() ? "" : "|" + quote(lines) + "|")
            + " "
            + arrow.head().id());
  }

  private static String quote(List<String> lines) {
    return lines.stream().map(Mermaid::escape).collect(joining("<br>", "\"", "\""));
  }

  /**
   * Mermaid reads a label as HTML, Markdown, LaTeX and icon names, so all but what is inert in each
   * becomes a character reference.
   */
  private static String escape(String line) {
    StringBuilder escaped = new StringBuilder();
    for (int at = 0; at < line.length(); at = line.offsetByCodePoints(at, 1)) {
      if (isInert(line, at)) {
        escaped.append(line.charAt(at));
      } else {
        escaped.append('#').append(line.codePointAt(at)).append(';');
      }
      if (ACTIVE_IN_PAIRS.matches(line.charAt(at)) || line.startsWith(":fa-", at)) {
        escaped.append(ZERO_WIDTH_SPACE);
      }
    }
    return escaped.toString();
  }

  private static boolean isInert(String line, int at) {
    char character = line.charAt(at);
    boolean afterWord = at > 0 && WORD.matches(line.charAt(at - 1));
    boolean beforeWord = at + 1 < line.length() && WORD.matches(line.charAt(at + 1));
    return switch (character) {
      case '/', ',', '(', '?' -> true;
      case '-' -> afterWord;
      case '_' -> afterWord && beforeWord;
      // "1." and "1)" start a Markdown list, and "www." a link.
      case '.', ')' ->
          !line.regionMatches(true, at - 3, "www", 0, 3)
              && (beforeWord || !isNumber(line.substring(0, at)));
      // The lexer takes "direction TB" for a statement wherever it stands.
      case ' ' -> at > 0 && !line.startsWith("direction", at - "direction".length());
      default -> WORD.matches(character);
    };
  }

  private static boolean isNumber(String text) {
    return CharMatcher.inRange('0', '9').matchesAllOf(text);
  }

  private void line(String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }
}
