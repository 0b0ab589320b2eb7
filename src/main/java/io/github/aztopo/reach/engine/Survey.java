package io.github.aztopo.reach.engine;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.model.Ref;
import io.github.aztopo.reach.PortSet;
import io.github.aztopo.reach.TrafficPath;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Asks one question of many resources. Machines that are treated alike are judged once. It is for
 * one thread.
 */
public final class Survey {
  private final Network network;
  private final Place other;
  private final PortSet ports;
  private final boolean inbound;
  private final Map<Host.Profile, Group> groups = new HashMap<>();

  /** The best first. */
  private final Map<Group, List<Trail>> trails = new HashMap<>();

  private final Map<Trail, TrafficPath> paths = new HashMap<>();

  private Survey(Network network, Place other, PortSet ports, boolean inbound) {
    this.network = network;
    this.other = other;
    this.ports = ports;
    this.inbound = inbound;
    network.groups().forEach(group -> groups.put(group.profile, group));
  }

  /** Whether a place reaches each resource. A machine's calls to itself do not count. */
  public static Survey from(Network network, Place source, PortSet ports) {
    return new Survey(network, Search.asSender(network, source), ports, true);
  }

  /** Whether each machine reaches a place. */
  public static Survey to(Network network, Place destination, PortSet ports) {
    return new Survey(network, destination, ports, false);
  }

  /** A path with the best verdict. Empty if there is no way even to try. */
  public Optional<TrafficPath> best(Ref<?> resource) {
    List<Host> hosts = Crowd.isMachine(resource) ? network.hosts().of(resource) : List.of();
    if (hosts.isEmpty()) {
      Place place = network.places().of(resource);
      return Optional.of(
          (inbound ? network.answer(other, place, ports) : network.answer(place, other, ports))
              .firstPath());
    }
    Trail best = null;
    for (Host host : hosts) {
      for (Trail trail :
          trails.computeIfAbsent(requireNonNull(groups.get(host.profile)), this::search)) {
        if (inbound
            ? trail.reaches(host) && !trail.isOnlyFrom(host.machine())
            : trail.isFrom(host)) {
          best = best == null || trail.verdict().compareTo(best.verdict()) < 0 ? trail : best;
          break;
        }
      }
    }
    return Optional.ofNullable(best)
        .map(
            trail ->
                paths.computeIfAbsent(
                    trail, it -> new Trails(network.topology(), List.of(it)).firstPath()));
  }

  private List<Trail> search(Group group) {
    List<Trail> found =
        inbound
            ? Search.trails(network, other, Place.of(group), ports, true)
            : Search.trails(network, Place.of(group), other, ports, true);
    found.sort(Comparator.comparing(Trail::verdict));
    return found;
  }
}
