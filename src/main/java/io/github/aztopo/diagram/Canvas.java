package io.github.aztopo.diagram;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.NETWORK;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.diagram.Graph.Arrow;
import io.github.aztopo.diagram.Graph.Box;
import io.github.aztopo.diagram.Graph.End;
import io.github.aztopo.diagram.Graph.Frame;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.diagram.Graph.Stroke;
import io.github.aztopo.diagram.Marks.Mark;
import io.github.aztopo.model.ApplicationGateway;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Tier;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Collects a {@link Graph}: it names things, frames them, and merges parallel arrows. */
final class Canvas {
  private static final CharMatcher NOT_IN_ID =
      CharMatcher.inRange('a', 'z').or(CharMatcher.inRange('0', '9')).negate();
  private static final int LONGEST_ID = 32;

  private record Route(String from, String to, Stroke stroke) {}

  private record Traffic(End from, End to, List<String> lines, Set<Mark> marks) {}

  final Topology topology;
  final Marks marks;
  private final List<Box> boxes = new ArrayList<>();
  private final Map<Ref<?>, Box> boxOf = new HashMap<>();
  private final Map<Ref<?>, Frame> frames = new HashMap<>();

  /** The first box inside each frame that has any. */
  private final Map<Frame, Box> anchors = new HashMap<>();

  private final Map<Route, Traffic> arrows = new LinkedHashMap<>();
  private final Multiset<String> ids = HashMultiset.create();

  Canvas(Topology topology, Marks marks) {
    this.topology = topology;
    this.marks = marks;
  }

  /** Draws a resource with its marks, for {@link #boxFor} to find. */
  void add(Ref<?> id, Shape shape, Optional<Frame> frame, String... lines) {
    boxOf.put(id, add(id.name(), shape, frame, List.of(lines), marks.take(id)));
  }

  @CanIgnoreReturnValue
  Box add(String name, Shape shape, Optional<Frame> frame, List<String> lines, Set<Mark> shown) {
    Box box = new Box(id(Names.fold(shape.name()), name), shape, Label.of(lines, shown), frame);
    boxes.add(box);
    for (Optional<Frame> around = frame; around.isPresent(); around = around.get().parent()) {
      anchors.putIfAbsent(around.get(), box);
    }
    return box;
  }

  /** The box of a resource, or a stand-in that says why there is none. */
  Box boxFor(Ref<?> id) {
    Box box = boxOf.get(id);
    if (box == null) {
      Optional<Frame> frame =
          id.parent()
              .filter(
                  parent ->
                      parent.type() == LOAD_BALANCER
                          || parent.type() == APPLICATION_GATEWAY
                          || parent.type() == NETWORK)
              .flatMap(this::frame);
      String name = id.isUnknown() ? "" : frame.isPresent() ? id.name() : shortName(id);
      box =
          add(
              id.name(),
              Shape.ABSENT,
              frame,
              List.of(name, Captions.join(id.type().toString(), absence(id))),
              marks.take(id));
      // Unknown references are all equal, but need not lead to the same thing.
      if (!id.isUnknown()) {
        boxOf.put(id, box);
      }
    }
    return box;
  }

  /** A stand-in for what a resource leads to and the input does not show, drawn once. */
  Box absent(Ref<?> id, String name, String kind) {
    return boxOf.computeIfAbsent(
        id, unused -> add(name, Shape.ABSENT, Optional.empty(), List.of(name, kind), Set.of()));
  }

  String absence(Ref<?> id) {
    return switch (topology.status(id)) {
      case RESOLVED -> "";
      case EXTERNAL -> "outside the input";
      case UNKNOWN -> "known after apply";
      case DANGLING -> "does not exist";
    };
  }

  /** Says that a box stands for a resource, as one for several folded machines does. */
  void standsFor(Ref<?> id, Box box) {
    boxOf.put(id, box);
  }

  /**
   * Where an arrow to a resource ends. For a network or a subnet, call it once its boxes are drawn.
   */
  End endAt(Ref<?> id) {
    Frame frame = frames.get(id);
    Box anchor = frame == null || boxOf.containsKey(id) ? null : anchors.get(frame);
    return anchor == null ? End.of(boxFor(id)) : new End(anchor, Optional.ofNullable(frame));
  }

  private Optional<Frame> around(Ref<?> id) {
    return topology.find(id).orElse(null) instanceof ApplicationGateway gateway
        ? gateway.subnet().flatMap(this::frame)
        : id.parent().flatMap(this::frame);
  }

  /** The frame of a load balancer, an application gateway, a network or a subnet. */
  Optional<Frame> frame(Ref<?> id) {
    if (id.isUnknown()) {
      return Optional.empty();
    }
    Frame frame = frames.get(id);
    if (frame == null) {
      frame =
          new Frame(
              id("frame", id.name()),
              Label.printable(title(id)),
              around(id),
              id.type(),
              topology.find(id).isEmpty());
      frames.put(id, frame);
    }
    return Optional.of(frame);
  }

  private String title(Ref<?> id) {
    return detail(id).isEmpty() ? name(id) : name(id) + " (" + detail(id) + ")";
  }

  private String name(Ref<?> id) {
    return id.parent().isPresent() ? id.name() : shortName(id);
  }

  /** The display name, but never a full ID for what is outside the input. */
  String shortName(Ref<?> id) {
    String name = topology.displayName(id);
    return name.startsWith("/") && topology.find(id).isEmpty() ? id.toString() : name;
  }

  private String detail(Ref<?> id) {
    Resource resource = topology.find(id).orElse(null);

    if (resource instanceof Subnet subnet) {
      return Captions.of(subnet);
    } else if (resource instanceof ApplicationGateway gateway) {
      return Captions.join(
          "application gateway",
          Captions.zones(gateway.zones()),
          gateway.stopped() ? "stopped" : "");
    } else if (resource instanceof VirtualNetwork network) {
      return Names.list(network.prefixes());
    } else if (resource instanceof LoadBalancer loadBalancer) {
      return loadBalancer.tier() == Tier.GLOBAL
          ? "global"
          : loadBalancer.region().map(Region::name).orElse("");
    }
    return absence(id);
  }

  /** Puts a frame's marks inside it. An empty one, which no format draws well, becomes a box. */
  void finishFrame(Ref<?> id) {
    Optional<Frame> frame = frame(id);
    Set<Mark> shown = marks.take(id);
    if (frame.filter(anchors::containsKey).isEmpty()) {
      boxOf.put(
          id,
          add(
              id.name(),
              Shape.EMPTY,
              around(id),
              List.of(name(id), Captions.join(id.type().toString(), detail(id))),
              shown));
    } else if (!shown.isEmpty()) {
      add(id.name(), Shape.NOTE, frame, List.of(), shown);
    }
  }

  void connect(Box from, Box to, Stroke stroke, String text, Set<Mark> shown) {
    connect(End.of(from), End.of(to), stroke, text, shown);
  }

  void connect(End tail, End head, Stroke stroke, String text, Set<Mark> shown) {
    // No format draws an arrow between a frame and something inside it.
    End from =
        tail.frame().filter(frame -> frame.holds(head.box())).isPresent()
            ? End.of(tail.box())
            : tail;
    End to =
        head.frame().filter(frame -> frame.holds(tail.box())).isPresent()
            ? End.of(head.box())
            : head;
    Traffic traffic =
        arrows.computeIfAbsent(
            new Route(from.id(), to.id(), stroke),
            unused -> new Traffic(from, to, new ArrayList<>(), new HashSet<>()));
    traffic.lines().add(text);
    traffic.marks().addAll(shown);
  }

  Graph graph() {
    List<Arrow> merged = new ArrayList<>();
    arrows.forEach(
        (route, traffic) ->
            merged.add(
                new Arrow(
                    traffic.from(),
                    traffic.to(),
                    route.stroke(),
                    Label.of(traffic.lines(), traffic.marks()))));
    return new Graph(boxes, merged);
  }

  /** Made from the name, so that a diagram under version control changes only where it must. */
  private String id(String kind, String name) {
    String slug =
        NOT_IN_ID.trimAndCollapseFrom(Ascii.truncate(Names.fold(name), LONGEST_ID, ""), '_');
    String id = kind + "_" + slug;
    int earlier = ids.add(id, 1);
    return earlier == 0 ? id : id + "__" + (earlier + 1);
  }
}
