package io.github.aztopo.analysis.outage;

import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.Lists;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.model.RoutingMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * When every client of a profile is sent to an endpoint that serves. Clients that had none before
 * the failure do not count, so that one dead endpoint does not hide the loss of the others.
 */
final class RoutingMethods {
  private final Circuit circuit;

  RoutingMethods(Circuit circuit) {
    this.circuit = circuit;
  }

  /** Whether a method may send clients to an unhealthy endpoint while another is healthy. */
  static boolean strandsClients(RoutingMethod method) {
    return method == RoutingMethod.GEOGRAPHIC || method == RoutingMethod.SUBNET;
  }

  Gate serves(RoutingMethod method, List<MonitoredEndpoint> choices) {
    return switch (method) {
      case WEIGHTED, PERFORMANCE -> failingOver(List.of(choices));
      case PRIORITY -> byPriority(choices);
      case GEOGRAPHIC -> circuit.allThatServed(gates(choices));
      case MULTI_VALUE -> byFamily(choices);
      case SUBNET -> byClientRange(choices);
    };
  }

  /** For a profile whose method or endpoint settings are not all known. */
  Gate servesSomehow(List<MonitoredEndpoint> choices) {
    return circuit.between(circuit.allThatServed(gates(choices)), circuit.any(gates(choices)));
  }

  /** With priorities left to Azure any endpoint may be first, which matters if one has a caveat. */
  static boolean orderIsInDoubt(RoutingMethod method, List<MonitoredEndpoint> choices) {
    return method == RoutingMethod.PRIORITY
        && choices.stream().anyMatch(choice -> !choice.caveat().isEmpty())
        && ranks(choices).size() < choices.size();
  }

  private Gate byPriority(List<MonitoredEndpoint> choices) {
    List<List<MonitoredEndpoint>> ranks = ranks(choices);
    return ranks.size() == choices.size()
        ? failingOver(ranks)
        : circuit.between(failingOver(List.of(choices)), circuit.any(gates(choices)));
  }

  private static List<List<MonitoredEndpoint>> ranks(List<MonitoredEndpoint> choices) {
    SortedMap<Integer, List<MonitoredEndpoint>> ranks = new TreeMap<>();
    for (MonitoredEndpoint choice : choices) {
      choice.endpoint().priority().ifPresent(rank -> ranks.put(rank, List.of(choice)));
    }
    return List.copyOf(ranks.values());
  }

  /** A client asks for IPv4 or for IPv6, and gets nothing of the other. */
  private Gate byFamily(List<MonitoredEndpoint> choices) {
    return circuit.allThatServed(
        choices.stream().collect(Collectors.groupingBy(MonitoredEndpoint::family)).values().stream()
            .map(family -> failingOver(List.of(family)))
            .toList());
  }

  /** The clients of a range fall back on an endpoint that has none, and no further. */
  private Gate byClientRange(List<MonitoredEndpoint> choices) {
    List<MonitoredEndpoint> fallback =
        choices.stream().filter(choice -> choice.endpoint().clientRanges().isEmpty()).toList();
    List<Gate> audiences = new ArrayList<>(List.of(failingOver(List.of(fallback))));
    for (MonitoredEndpoint choice : choices) {
      if (!choice.endpoint().clientRanges().isEmpty()) {
        audiences.add(failingOver(List.of(List.of(choice), fallback)));
      }
    }
    return circuit.allThatServed(audiences);
  }

  /**
   * Clients go to any healthy endpoint of the first rank that has one. If none is healthy, Traffic
   * Manager treats them all as healthy, and so uses the first rank.
   */
  private Gate failingOver(List<List<MonitoredEndpoint>> ranks) {
    Gate rest = circuit.allThatServed(gates(ranks.get(0)));
    for (List<MonitoredEndpoint> rank : Lists.reverse(ranks)) {
      List<Gate> ways = new ArrayList<>(List.of(rest));
      List<Gate> needed = new ArrayList<>();
      for (MonitoredEndpoint choice : rank) {
        Gate serves = choice.part().gate;
        ways.add(circuit.all(choice.healthy(), serves));
        if (choice.misleads() && (rank.size() == 1 || !choice.part().isIdle())) {
          needed.add(circuit.any(circuit.not(choice.healthy()), serves));
        }
      }
      needed.add(circuit.any(ways));
      rest = circuit.all(needed);
    }
    return rest;
  }

  private static List<Gate> gates(List<MonitoredEndpoint> choices) {
    return Lists.transform(choices, choice -> choice.part().gate);
  }
}
