package io.github.aztopo.reach.engine;

import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Flow;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.Reachability;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects who reaches whom, and lists it with the sides that are treated alike put together. */
final class FlowTable {
  /** The ports that certainly pass, and those that may, the certain ones included. */
  record Open(PortSet sure, PortSet possible) {
    static final Open NOTHING = new Open(PortSet.noPorts(), PortSet.noPorts());

    Open or(Open other) {
      return new Open(sure.union(other.sure), possible.union(other.possible));
    }
  }

  /** A side, with all that it reaches and is reached by. Equal only to itself. */
  static final class Node {
    final Crowd side;
    final Map<Node, Open> out = new LinkedHashMap<>();
    final Map<Node, Open> in = new HashMap<>();

    private Node(Crowd side) {
      this.side = side;
    }
  }

  private final Topology topology;

  /** By machines or, for a side that has none, by addresses. */
  private final Map<Object, Node> nodes = new LinkedHashMap<>();

  FlowTable(Topology topology) {
    this.topology = topology;
  }

  Node node(Crowd side) {
    return nodes.computeIfAbsent(
        side.machines().isEmpty() ? side.ranges() : side.machines(), unused -> new Node(side));
  }

  Collection<Node> nodes() {
    return nodes.values();
  }

  void add(Node from, Node to, Open open) {
    if (!open.possible().isEmpty()) {
      to.in.put(from, from.out.merge(to, open, Open::or));
    }
  }

  /** From the internet first and to the internet last. A machine's flow to itself is left out. */
  ImmutableList<Flow> flows() {
    Map<Object, List<Node>> alike = new LinkedHashMap<>();
    for (Node node : nodes.values()) {
      List<Ref<?>> machines = node.side.machines();
      boolean mergeable = machines.isEmpty() || Crowd.isMachine(machines.get(0));
      alike
          .computeIfAbsent(
              mergeable ? List.of(machines.isEmpty(), node.out, node.in) : node,
              unused -> new ArrayList<>())
          .add(node);
    }
    Map<Node, Crowd> leaders = new LinkedHashMap<>();
    alike
        .values()
        .forEach(
            same ->
                leaders.put(
                    same.get(0), Crowd.union(topology, Lists.transform(same, node -> node.side))));
    List<Flow> flows = new ArrayList<>();
    // The parts of the internet that fare alike with one side are one line.
    ListMultimap<Row, Crowd> outside = LinkedListMultimap.create();
    leaders.forEach(
        (node, from) ->
            node.out.forEach(
                (other, open) -> {
                  Crowd to = leaders.get(other);
                  if (to != null
                      && !(from.machines().size() == 1 && from.machines().equals(to.machines()))) {
                    list(from, to, open.sure(), ALLOWED, flows, outside);
                    list(from, to, open.possible().minus(open.sure()), UNKNOWN, flows, outside);
                  }
                }));

    Multimaps.asMap(outside)
        .forEach(
            (row, parts) -> {
              Crowd addresses = Crowd.union(topology, parts);
              flows.add(
                  new Flow(
                      row.inbound() ? addresses : row.inside(),
                      row.inbound() ? row.inside() : addresses,
                      row.ports(),
                      row.verdict()));
            });
    flows.sort(
        Comparator.comparingInt(
            flow -> flow.from().machines().isEmpty() ? 0 : flow.to().machines().isEmpty() ? 2 : 1));
    return ImmutableList.copyOf(flows);
  }

  private record Row(Crowd inside, boolean inbound, PortSet ports, Reachability verdict) {}

  private static void list(
      Crowd from,
      Crowd to,
      PortSet ports,
      Reachability verdict,
      List<Flow> flows,
      ListMultimap<Row, Crowd> outside) {
    if (ports.isEmpty()) {
      return;
    }
    boolean inbound = from.machines().isEmpty();
    if (inbound || to.machines().isEmpty()) {
      outside.put(new Row(inbound ? to : from, inbound, ports, verdict), inbound ? from : to);
    } else {
      flows.add(new Flow(from, to, ports, verdict));
    }
  }
}
