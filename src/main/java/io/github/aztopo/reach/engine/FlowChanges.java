package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.NIC;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Flow;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.engine.FlowTable.Node;
import io.github.aztopo.reach.engine.FlowTable.Open;
import io.github.aztopo.select.Verdict;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The flows that a change opens and closes: those between ends that both topologies have, and those
 * from the internet to an end that only one has.
 *
 * @param notCompared why the flows could not be compared
 */
public record FlowChanges(
    ImmutableList<Flow> opened, ImmutableList<Flow> closed, Optional<String> notCompared) {
  public static final FlowChanges NONE =
      new FlowChanges(ImmutableList.of(), ImmutableList.of(), Optional.empty());

  public static FlowChanges between(Topology before, Topology after) {
    try {
      FlowTable old = FlowMap.table(Network.of(before));
      FlowTable now = FlowMap.table(Network.of(after));
      return new FlowChanges(
          new Other(before, old).lacks(after, now),
          new Other(after, now).lacks(before, old),
          Optional.empty());
    } catch (InputException tooLarge) {
      return new FlowChanges(
          ImmutableList.of(), ImmutableList.of(), Optional.of(tooLarge.getMessage()));
    }
  }

  /** The topology that flows are looked up in. */
  private static final class Other {
    /** Whether the other topology has an end, and the nodes of its table that hold all of it. */
    private record Standing(Verdict exists, List<Node> nodes) {}

    private record Piece(Crowd side, Standing standing) {}

    private final Network network;
    private final ListMultimap<Ref<?>, Node> byMachine = ArrayListMultimap.create();
    private final List<Node> outside = new ArrayList<>();
    private final RangeIndex<BigInteger> byAddress;
    private final Map<Node, List<Piece>> pieces = new HashMap<>();

    Other(Topology topology, FlowTable table) {
      network = Network.of(topology);
      for (Node node : table.nodes()) {
        node.side.machines().forEach(machine -> byMachine.put(machine, node));
        if (node.side.machines().isEmpty()) {
          outside.add(node);
        }
      }
      byAddress = new RangeIndex<>(Lists.transform(outside, node -> node.side.ranges()));
    }

    /** The flows of a table that this topology does not have, or may not. */
    ImmutableList<Flow> lacks(Topology topology, FlowTable table) {
      FlowTable lacking = new FlowTable(topology);
      for (Node sender : table.nodes()) {
        sender.out.forEach(
            (receiver, open) -> {
              for (Piece from : piecesOf(topology, sender)) {
                for (Piece to : piecesOf(topology, receiver)) {
                  Open extra = extra(from, to, open);
                  if (!extra.possible().isEmpty()) {
                    lacking.add(lacking.node(from.side()), lacking.node(to.side()), extra);
                  }
                }
              }
            });
      }
      return lacking.flows();
    }

    private static Open extra(Piece from, Piece to, Open open) {
      if (from.standing().exists() != Verdict.YES
          || (to.standing().exists() != Verdict.YES && !from.side().machines().isEmpty())) {
        return Open.NOTHING;
      }
      Open there = Open.NOTHING;
      for (Node sender : from.standing().nodes()) {
        for (Node receiver : to.standing().nodes()) {
          there = there.or(sender.out.getOrDefault(receiver, Open.NOTHING));
        }
      }
      // What is unknown on both sides, or of an end that only one has, is no change worth naming.
      PortSet doubtful =
          to.standing().exists() == Verdict.YES
              ? open.possible().minus(there.possible())
              : PortSet.noPorts();
      PortSet possible = open.sure().minus(there.sure()).union(doubtful);
      return new Open(
          to.standing().exists() == Verdict.UNKNOWN
              ? PortSet.noPorts()
              : open.sure().minus(there.possible()),
          possible);
    }

    private List<Piece> piecesOf(Topology topology, Node node) {
      return pieces.computeIfAbsent(node, unused -> cut(topology, node.side));
    }

    private List<Piece> cut(Topology topology, Crowd side) {
      List<Piece> cut = new ArrayList<>();
      if (side.machines().isEmpty()) {
        // Addresses that are a network's in this topology are not the internet of both.
        Ranges<BigInteger> shared = side.ranges().intersection(network.internet().addresses());
        for (RangeIndex.Part<BigInteger> part :
            shared.isEmpty() ? List.<RangeIndex.Part<BigInteger>>of() : byAddress.split(shared)) {
          cut.add(
              new Piece(
                  Crowd.of(topology, List.of(), part.values()),
                  new Standing(Verdict.YES, part.sure().stream().mapToObj(outside::get).toList())));
        }
        return cut;
      }
      Map<Standing, List<Ref<?>>> alike = new LinkedHashMap<>();
      side.machines()
          .forEach(
              machine ->
                  alike
                      .computeIfAbsent(
                          new Standing(exists(machine), byMachine.get(machine)),
                          unused -> new ArrayList<>())
                      .add(machine));
      alike.forEach(
          (standing, machines) ->
              cut.add(new Piece(Crowd.ofMachines(topology, machines), standing)));
      return cut;
    }

    private Verdict exists(Ref<?> id) {
      if (network.topology().find(id).isPresent()) {
        // A NIC that has gained a VM goes by the VM's name there.
        return id.type() == NIC && !network.topology().vmsOf(id.as(NIC)).isEmpty()
            ? Verdict.UNKNOWN
            : Verdict.YES;
      }
      return id.isGenerated() || network.gaps().more(id.type()).isPresent()
          ? Verdict.UNKNOWN
          : Verdict.NO;
    }
  }
}
