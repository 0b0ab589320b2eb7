package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.reach.Reachability.ALLOWED;

import io.github.aztopo.diagram.Graph.Arrow;
import io.github.aztopo.diagram.Graph.Box;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.diagram.Graph.Stroke;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.reach.Flow;
import io.github.aztopo.reach.Side;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A picture of who can talk to whom. A flow that is unknown has a dashed arrow.
 *
 * <pre>{@code
 * String mermaid = FlowDiagram.of(Reach.in(topology).flows()).mermaid();
 * }</pre>
 */
public final class FlowDiagram {
  private final Graph graph;

  private FlowDiagram(Graph graph) {
    this.graph = graph;
  }

  /** The diagram of some flows. */
  public static FlowDiagram of(Iterable<Flow> flows) {
    Map<Side, Box> boxes = new LinkedHashMap<>();
    List<Arrow> arrows = new ArrayList<>();
    for (Flow flow : flows) {
      boolean sure = flow.verdict() == ALLOWED;
      arrows.add(
          new Arrow(
              end(flow.from(), boxes),
              end(flow.to(), boxes),
              sure ? Stroke.TRAFFIC : Stroke.NAT,
              Label.of(List.of(flow.ports().toString(), sure ? "" : "unknown"), Set.of())));
    }
    return new FlowDiagram(new Graph(List.copyOf(boxes.values()), arrows));
  }

  private static Graph.End end(Side side, Map<Side, Box> boxes) {
    String id = "n" + boxes.size();
    return Graph.End.of(
        boxes.computeIfAbsent(
            side,
            unused ->
                new Box(
                    id,
                    shapeOf(side),
                    Label.of(List.of(side.toString()), Set.of()),
                    Optional.empty())));
  }

  private static Shape shapeOf(Side side) {
    ResourceType<?> type = side.machines().isEmpty() ? PUBLIC_IP : side.machines().get(0).type();
    if (type == PUBLIC_IP || type == PROFILE) {
      return type == PROFILE ? Shape.PROFILE : Shape.ADDRESS;
    }
    return type == LOAD_BALANCER || type == APPLICATION_GATEWAY ? Shape.FRONTEND : Shape.SERVICE;
  }

  /** A Mermaid flowchart. Past Mermaid's limits it says how much is left out. */
  public String mermaid() {
    return Mermaid.asMuchAsFits(graph);
  }

  /** A Graphviz graph, always complete. */
  public String dot() {
    return Dot.write(graph);
  }
}
