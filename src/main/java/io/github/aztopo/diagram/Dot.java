package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.FRONTEND;
import static io.github.aztopo.model.ResourceType.PEERING;
import static io.github.aztopo.model.ResourceType.POOL;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.ROUTE;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.github.aztopo.diagram.Graph.Arrow;
import io.github.aztopo.diagram.Graph.Box;
import io.github.aztopo.diagram.Graph.Frame;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.diagram.Graph.Stroke;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Writes a {@link Graph} for Graphviz. */
final class Dot implements Graph.Visitor {
  private static final String HEAD =
      """
      digraph topology {
        graph [rankdir=LR, newrank=true, nodesep=0.25, ranksep=0.45, fontname="Helvetica", fontsize=11, labeljust=l]
        node [style=filled, color="#64748b", margin="0.14,0.07", fontname="Helvetica", fontsize=11]
        edge [color="#64748b", arrowsize=0.7, fontname="Helvetica", fontsize=10]
      """;

  private final StringBuilder text = new StringBuilder(HEAD);
  private int depth = 1;

  private Dot() {}

  static String write(Graph graph) {
    Dot dot = new Dot();
    if (graph.arrows().stream()
        .anyMatch(arrow -> arrow.tail().frame().isPresent() || arrow.head().frame().isPresent())) {
      dot.line("compound=true");
    }
    new Graph(topDown(graph), graph.arrows()).visit(dot);
    graph.arrows().forEach(dot::arrow);
    // Without this a machine that nothing leads to stretches its subnet across the whole picture.
    dot.line("{ rank=sink");
    Set<Frame> hubs = hubs(graph);
    graph.boxes().stream()
        .filter(box -> isAtTheRight(box, hubs))
        .forEach(box -> dot.line("  " + box.id()));
    dot.line("}");
    // A hub is one column, so that arrows from the left cross none of its other subnets.
    ListMultimap<Frame, String> columns = LinkedListMultimap.create();
    for (Box box : graph.boxes()) {
      box.frame()
          .filter(Frame::holdsMachines)
          .map(Frame::outermost)
          .filter(hubs::contains)
          .ifPresent(hub -> columns.put(hub, box.id()));
    }
    columns
        .asMap()
        .values()
        .forEach(column -> dot.line("{ rank=same; " + String.join("; ", column) + " }"));
    return dot.text.append("}\n").toString();
  }

  /** Graphviz stacks boxes from the top down if arrows join them, and from the bottom up if not. */
  private static List<Box> topDown(Graph graph) {
    Set<String> joined = new HashSet<>();
    graph.arrows().forEach(arrow -> joined.addAll(List.of(arrow.from().id(), arrow.to().id())));
    return Stream.concat(
            graph.boxes().stream().filter(box -> joined.contains(box.id())),
            Lists.reverse(graph.boxes()).stream().filter(box -> !joined.contains(box.id())))
        .toList();
  }

  /**
   * The networks that traffic passes through: those that others route to, those at the middle of
   * several peerings, and those with services or gateways and no machines.
   */
  private static Set<Frame> hubs(Graph graph) {
    Set<Frame> hubs = new LinkedHashSet<>();
    Set<Frame> withMachines = new HashSet<>();
    for (Box box : graph.boxes()) {
      if (isMachine(box) || box.shape() == Shape.SERVICE || box.shape() == Shape.FRONTEND) {
        box.frame().map(Frame::outermost).ifPresent((isMachine(box) ? withMachines : hubs)::add);
      }
    }
    hubs.removeAll(withMachines);
    Set<Frame> peered = new HashSet<>();
    for (Arrow arrow : graph.arrows()) {
      Frame network = arrow.from().frame().map(Frame::outermost).orElse(null);
      if (network != null
          && ((arrow.stroke() == Stroke.ROUTE && !network.holds(arrow.to()))
              || (arrow.stroke() == Stroke.PEERING && !peered.add(network)))) {
        hubs.add(network);
      }
    }
    return hubs;
  }

  private static boolean isMachine(Box box) {
    return box.shape() == Shape.MACHINE || box.shape() == Shape.MACHINES;
  }

  private static boolean isAtTheRight(Box box, Set<Frame> hubs) {
    return box.frame().map(Frame::outermost).filter(hubs::contains).isEmpty()
        && (isMachine(box)
            || (box.shape() != Shape.SERVICE
                && box.frame().filter(Frame::holdsMachines).isPresent()));
  }

  @Override
  public void open(Frame frame) {
    line("subgraph cluster_" + frame.id() + " {");
    depth++;
    line(
        "graph [label="
            + quote(List.of(frame.title()))
            + (frame.absent() ? ", style=\"rounded,dashed,filled\"" : ", style=\"rounded,filled\"")
            + ", color=\"#94a3b8\", fillcolor=\""
            + frame.fill()
            + "\"]");
  }

  @Override
  public void box(Box box) {
    Tone tone = box.label().tone();
    String shape =
        switch (box.shape()) {
          case PROFILE -> "hexagon, margin=0";
          case ADDRESS, FRONTEND, EMPTY -> "box, style=\"rounded,filled\"";
          case POOL -> "folder";
          case SERVICE -> "component";
          case MACHINE -> "box";
          case MACHINES -> "box3d";
          case ABSENT -> "box, style=\"dashed,filled\"";
          case NOTE -> "note";
        };
    String fill = tone == Tone.PLAIN ? box.shape().fill : tone.fill;
    line(
        box.id()
            + " [label="
            + quote(box.label().lines())
            + ", shape="
            + shape
            + ", fillcolor=\""
            + fill
            + "\""
            + emphasis(tone)
            + "]");
  }

  @Override
  public void close() {
    depth--;
    line("}");
  }

  private void arrow(Arrow arrow) {
    String stroke =
        switch (arrow.stroke()) {
          case TRAFFIC -> "";
          case NAT -> ", style=dashed";
          case ROUTE -> ", style=dashed, dir=back";
          case PEERING -> ", style=bold, dir=both";
          case HIDDEN -> ", style=invis";
          case OUTBOUND -> ", style=dotted, dir=back";
        };
    line(
        arrow.from().id()
            + " -> "
            + arrow.to().id()
            + " [label="
            + quote(arrow.label().lines())
            + stroke
            + arrow.tail().frame().map(frame -> ", ltail=cluster_" + frame.id()).orElse("")
            + arrow.head().frame().map(frame -> ", lhead=cluster_" + frame.id()).orElse("")
            + emphasis(arrow.label().tone())
            + "]");
  }

  private static String emphasis(Tone tone) {
    return tone == Tone.PLAIN ? "" : ", color=\"" + tone.stroke + "\", penwidth=2";
  }

  /** Graphviz expands backslash sequences and HTML entities even in a quoted label. */
  private static String quote(List<String> lines) {
    return lines.stream()
        .map(line -> line.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;"))
        .collect(joining("\\n", "\"", "\""));
  }

  private void line(String line) {
    text.append("  ".repeat(depth)).append(line).append('\n');
  }
}
