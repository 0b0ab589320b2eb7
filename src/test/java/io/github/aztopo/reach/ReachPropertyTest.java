package io.github.aztopo.reach;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCER;
import static io.github.aztopo.model.ResourceType.LOAD_BALANCING_RULE;
import static io.github.aztopo.model.ResourceType.PROFILE;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;
import static io.github.aztopo.reach.Reachability.ALLOWED;
import static io.github.aztopo.reach.Reachability.UNKNOWN;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.LoadBalancingRule;
import io.github.aztopo.model.Protocol;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.reach.OnePacket.Packet;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.testing.Hiding;
import io.github.aztopo.testing.RandomEstates;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ReachPropertyTest {
  /** Run with {@code -Dreach.seeds=2000} for a longer search. */
  private static final int SEEDS = Integer.getInteger("reach.seeds", 12);

  /** An end, with one address for each class of those that it has. */
  private record Sampled(End end, List<IpAddress> addresses, Optional<Ref<?>> machine) {
    boolean isIn(Side side) {
      return machine
          .map(side.machines()::contains)
          .orElseGet(
              () ->
                  side.machines().isEmpty()
                      && side.addresses().stream()
                          .anyMatch(it -> addresses.stream().anyMatch(it::contains)));
    }
  }

  private static List<Sampled> ends(Topology topology) {
    List<IpAddress> clients = Lists.transform(RandomNetworks.CLIENTS, IpAddress::parse);
    List<Sampled> ends = new ArrayList<>();
    ends.add(new Sampled(End.internet(), clients, Optional.empty()));
    ends.add(new Sampled(End.parse("8.8.8.8"), clients.subList(0, 1), Optional.empty()));
    for (Vm vm : topology.all(VM)) {
      ends.add(
          new Sampled(
              End.of(vm.id()),
              Lists.transform(topology.nicsOf(vm).get(0).ipConfigurations(), OnePacket::address),
              Optional.of(vm.id())));
    }
    return ends;
  }

  private static Verdict expected(
      Topology topology, OnePacket naive, Sampled from, Sampled to, Protocol protocol, int port) {
    Verdict best = Verdict.NO;
    for (IpAddress source : from.addresses()) {
      for (IpAddress destination : to.addresses()) {
        for (int sourcePort : RandomNetworks.SOURCE_PORTS) {
          Packet packet = new Packet(source, sourcePort, destination, protocol, port);
          best = best.or(to.machine().isEmpty() ? naive.out(packet) : naive.direct(packet));
          for (LoadBalancingRule rule : topology.all(LOAD_BALANCING_RULE)) {
            best =
                to.machine().isPresent() && rule.backendPort() == port
                    ? best.or(naive.balanced(rule, packet))
                    : best;
          }
        }
      }
    }
    return best;
  }

  private static Verdict on(PortSet port, PortSet allowed, PortSet unknown) {
    return allowed.overlaps(port)
        ? Verdict.YES
        : unknown.overlaps(port) ? Verdict.UNKNOWN : Verdict.NO;
  }

  private static PortSet mapped(List<Flow> flows, Sampled from, Sampled to, Reachability verdict) {
    return flows.stream()
        .filter(it -> it.verdict() == verdict && from.isIn(it.from()) && to.isIn(it.to()))
        .map(Flow::ports)
        .reduce(PortSet.noPorts(), PortSet::union);
  }

  @Test
  void setsOfPacketsFareAsEachPacketDoes() {
    Set<Verdict> seen = new HashSet<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      Topology topology = RandomNetworks.of(seed);
      OnePacket naive = new OnePacket(topology);
      List<Flow> flows = Reach.in(topology).flows();
      List<Sampled> ends = ends(topology);
      for (List<Sampled> pair : Lists.cartesianProduct(ends, ends)) {
        Sampled from = pair.get(0);
        Sampled to = pair.get(1);
        if (from.machine().equals(to.machine())) {
          continue;
        }
        String question = "seed " + seed + ", " + from.end() + " to " + to.end();
        Answer answer = Reach.in(topology).from(from.end()).to(to.end()).ports(PortSet.allPorts());
        for (Protocol protocol : List.of(Protocol.TCP, Protocol.UDP)) {
          for (int port : RandomNetworks.PORTS) {
            Verdict expected = expected(topology, naive, from, to, protocol, port);
            seen.add(expected);
            assertThat(on(PortSet.of(protocol, port, port), answer.allowed(), answer.unknown()))
                .as("%s on %s %d", question, protocol, port)
                .isEqualTo(expected);
          }
        }
        assertThat(mapped(flows, from, to, ALLOWED)).as(question).isEqualTo(answer.allowed());
        assertThat(mapped(flows, from, to, UNKNOWN).minus(answer.allowed()))
            .as(question)
            .isEqualTo(answer.unknown());
        assertThat(answer.paths())
            .as(question)
            .allMatch(
                path ->
                    path.verdict() == ALLOWED
                        ? path.hops().stream().allMatch(hop -> hop.verdict() == ALLOWED)
                        : path.decidingHop().flatMap(Hop::advice).isPresent());
      }
    }
    assertThat(seen).containsExactlyInAnyOrder(Verdict.values());
  }

  @Test
  void hidingPartOfTheInputLeavesEachAnswerOrMakesItUnknown() {
    Map<String, String> wrong = new TreeMap<>();
    for (int seed = 0; seed < SEEDS / 3; seed++) {
      Topology full = seed % 2 == 0 ? RandomNetworks.of(seed) : RandomEstates.of(seed);
      Map<List<Object>, Answer> truth = answers(full, full);
      List<Hiding> hidings = new ArrayList<>(Hiding.allOf(full));
      Collections.shuffle(hidings, new Random(seed));
      for (Hiding hiding : Iterables.limit(hidings, 40)) {
        String where = "seed " + seed + ", " + hiding.subject();
        answers(full, hiding.partial().get())
            .forEach(
                (question, partial) -> {
                  Answer whole = requireNonNull(truth.get(question));
                  if (!whole.allowed().union(whole.unknown()).containsAll(partial.allowed())
                      || !partial.allowed().union(partial.unknown()).containsAll(whole.allowed())) {
                    wrong.putIfAbsent(
                        hiding.kind(),
                        where + ", " + question + ": " + whole + " became " + partial);
                  }
                });
      }
    }
    assertThat(wrong).isEmpty();
  }

  private static Map<List<Object>, Answer> answers(Topology full, Topology topology) {
    List<Optional<Ref<?>>> ends = new ArrayList<>(List.of(Optional.empty()));
    Stream.of(VM, SCALE_SET, LOAD_BALANCER, APPLICATION_GATEWAY, PROFILE)
        .flatMap(type -> full.all(type).stream().limit(4))
        .filter(it -> topology.find(it.id()).isPresent())
        .forEach(it -> ends.add(Optional.of(it.id())));
    Map<List<Object>, Answer> answers = new HashMap<>();
    for (List<Optional<Ref<?>>> pair : Lists.cartesianProduct(ends, ends)) {
      if (!pair.get(0).equals(pair.get(1))
          && pair.get(0).map(it -> it.type() == VM || it.type() == SCALE_SET).orElse(true)) {
        List<End> asked = Lists.transform(pair, it -> it.map(End::of).orElse(End.internet()));
        answers.put(
            List.copyOf(pair),
            Reach.in(topology).from(asked.get(0)).to(asked.get(1)).ports(PortSet.allPorts()));
      }
    }
    return answers;
  }
}
