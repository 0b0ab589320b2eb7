package io.github.aztopo.diagram;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.SetMultimap;
import io.github.aztopo.model.ResourceType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What is to be drawn, in neither format. */
record Graph(List<Box> boxes, List<Arrow> arrows) {
  /** What a box stands for, with its fill colour. */
  enum Shape {
    PROFILE("#e9ddf7"),
    ADDRESS("#d9f2e6"),
    FRONTEND("#dbeafe"),
    POOL("#dbeafe"),
    /** A firewall, a NAT gateway or the like. */
    SERVICE("#ffedd5"),
    MACHINE("#ffffff"),
    MACHINES("#ffffff"),
    /** Something that the topology does not hold. */
    ABSENT("#f3f4f6"),
    /** A network, subnet or load balancer with nothing drawn inside. */
    EMPTY("#eef2f6"),
    NOTE("#fffbe6");

    final String fill;

    Shape(String fill) {
      this.fill = fill;
    }
  }

  enum Stroke {
    TRAFFIC,
    NAT,
    /** Outbound traffic, against the direction of the picture. */
    OUTBOUND,
    /** A route to an appliance, against the direction of the picture. */
    ROUTE,
    PEERING,
    /** Not drawn: it only keeps one box to the right of another. */
    HIDDEN
  }

  /** A load balancer, a network, a subnet within its network, or a gateway within its subnet. */
  record Frame(
      String id, String title, Optional<Frame> parent, ResourceType<?> type, boolean absent) {
    boolean holdsMachines() {
      return type == ResourceType.NETWORK || type == ResourceType.SUBNET;
    }

    Frame outermost() {
      return parent.map(Frame::outermost).orElse(this);
    }

    boolean holds(Box box) {
      return Stream.iterate(box.frame(), Optional::isPresent, frame -> frame.orElseThrow().parent())
          .anyMatch(frame -> frame.orElseThrow().id.equals(id));
    }

    String fill() {
      return type == ResourceType.NETWORK ? "#f8fafc" : holdsMachines() ? "#eef2f6" : "#f0f6ff";
    }
  }

  record Box(String id, Shape shape, Label label, Optional<Frame> frame) {}

  /**
   * An end of an arrow: a box, or the frame around it. Graphviz reaches a frame only through a box.
   */
  record End(Box box, Optional<Frame> frame) {
    static End of(Box box) {
      return new End(box, Optional.empty());
    }

    String id() {
      return frame.map(Frame::id).orElse(box.id());
    }
  }

  record Arrow(End tail, End head, Stroke stroke, Label label) {
    Box from() {
      return tail.box();
    }

    Box to() {
      return head.box();
    }
  }

  /** Takes the frames and boxes of a graph, each inside its frame. */
  interface Visitor {
    void open(Frame frame);

    void box(Box box);

    void close();
  }

  void visit(Visitor visitor) {
    ListMultimap<Optional<Frame>, Box> contents = ArrayListMultimap.create();
    SetMultimap<Optional<Frame>, Frame> inner = LinkedHashMultimap.create();
    for (Box box : boxes) {
      contents.put(box.frame(), box);
      for (Optional<Frame> frame = box.frame(); frame.isPresent(); frame = frame.get().parent()) {
        inner.put(frame.get().parent(), frame.get());
      }
    }
    visit(Optional.empty(), contents, inner, visitor);
  }

  private static void visit(
      Optional<Frame> frame,
      ListMultimap<Optional<Frame>, Box> contents,
      SetMultimap<Optional<Frame>, Frame> inner,
      Visitor visitor) {
    contents.get(frame).forEach(visitor::box);
    for (Frame child : inner.get(frame)) {
      visitor.open(child);
      visit(Optional.of(child), contents, inner, visitor);
      visitor.close();
    }
  }

  /**
   * The boxes in the order in which they deserve scarce room: those joined to the gravest marks
   * first, each followed by its neighbours, and what is joined to nothing last.
   */
  List<Box> byImportance() {
    ListMultimap<String, Box> neighbours = ArrayListMultimap.create();
    Map<String, Tone> tones = new HashMap<>();
    boxes.forEach(box -> tones.put(box.id(), box.label().tone()));
    for (Arrow arrow : arrows) {
      neighbours.put(arrow.from().id(), arrow.to());
      neighbours.put(arrow.to().id(), arrow.from());
      tones.merge(arrow.from().id(), arrow.label().tone(), Comparators::max);
    }
    List<Box> starts = new ArrayList<>(boxes);
    starts.sort(
        Comparator.<Box, Tone>comparing(box -> tones.getOrDefault(box.id(), Tone.PLAIN))
            .thenComparing(box -> neighbours.containsKey(box.id()))
            .reversed());
    List<Box> order = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    int next = 0;
    for (Box start : starts) {
      if (seen.add(start.id())) {
        order.add(start);
      }
      for (; next < order.size(); next++) {
        neighbours.get(order.get(next).id()).stream()
            .filter(box -> seen.add(box.id()))
            .forEach(order::add);
      }
    }
    return order;
  }

  /** Those boxes, the arrows between them, and a note of how much is missing. */
  Graph only(List<Box> kept) {
    Set<String> ids = new HashSet<>(Lists.transform(kept, Box::id));
    List<Box> shown = new ArrayList<>();
    List<String> note =
        List.of(
            (boxes.size() - kept.size()) + " of " + boxes.size() + " nodes are left out",
            "to stay within Mermaid's limits.",
            "The DOT diagram has them all.");
    shown.add(new Box("omitted", Shape.NOTE, Label.of(note, Set.of()), Optional.empty()));
    boxes.stream().filter(box -> ids.contains(box.id())).forEach(shown::add);
    return new Graph(
        shown,
        arrows.stream()
            .filter(arrow -> ids.contains(arrow.from().id()) && ids.contains(arrow.to().id()))
            .toList());
  }
}
