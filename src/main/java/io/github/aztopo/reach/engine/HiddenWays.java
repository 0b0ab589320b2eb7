package io.github.aztopo.reach.engine;

import static io.github.aztopo.model.ResourceType.APPLICATION_GATEWAY;
import static io.github.aztopo.model.ResourceType.APP_GATEWAY_FRONTEND;
import static io.github.aztopo.model.ResourceType.FRONTEND;

import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Hop;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Joins;
import io.github.aztopo.traffic.Listener;
import io.github.aztopo.traffic.PassedOver;
import io.github.aztopo.unknown.UnknownReads;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The frontends that may lead to a machine without the input showing it. */
final class HiddenWays {
  private final Network network;
  private final Topology topology;
  private final Supplier<Joins> joins;
  private final boolean anyInternal;
  private final boolean addressesMayChange;

  HiddenWays(Network network) {
    this.network = network;
    this.topology = network.topology();
    Gaps gaps = network.gaps();
    joins = UnknownReads.memoize(() -> new Joins(network.graph(), target -> true));
    anyInternal =
        Stream.of(FRONTEND, APP_GATEWAY_FRONTEND)
            .anyMatch(
                type ->
                    gaps.more(type).isPresent()
                        || topology.all(type).stream()
                            .anyMatch(it -> network.isPublic(it.id()) != Verdict.YES));
    addressesMayChange =
        !topology.all(APPLICATION_GATEWAY).isEmpty()
            || gaps.more(APPLICATION_GATEWAY)
                .or(() -> gaps.passedOver(PassedOver.PUBLIC_ENTRY))
                .isPresent()
            || Listener.TYPES.stream()
                .anyMatch(
                    type ->
                        gaps.more(type).isPresent()
                            || topology.all(type).stream()
                                .anyMatch(
                                    it -> !it.knows("floatingIp") || Listener.of(it).floating()));
  }

  /** The parts of a group to which such a frontend may lead, each with its unknown gate. */
  Map<Group, Gate> to(Group group, boolean fromInternet) {
    Map<Group, Gate> gates = new LinkedHashMap<>();
    if (fromInternet || anyInternal) {
      Optional<String> appliance =
          fromInternet ? group.site.routes().unseenAppliance() : Optional.empty();
      group
          .by(
              host ->
                  topology
                      .find(host.machine())
                      .flatMap(machine -> why(machine, group, fromInternet))
                      .or(() -> appliance))
          .forEach(
              (reason, part) ->
                  reason.ifPresent(
                      it ->
                          gates.put(
                              part,
                              network
                                  .words()
                                  .unknown(
                                      Hop.Kind.FORWARDING,
                                      part.hosts().get(0).machine(),
                                      () ->
                                          (fromInternet ? "a public" : "an internal")
                                              + " frontend may lead to it: "
                                              + it,
                                      "Check whether that forwards to the machine, or give an input that tells."))));
    }
    return gates;
  }

  private Optional<String> why(Resource machine, Group group, boolean fromInternet) {
    return fromInternet
        ? network.graph().entries().publicOf(machine).mayBeMore()
        : joins.get().of(machine).mayBeMore().or(group.goal()::mayBeMore);
  }

  /**
   * Whether such a way could be a proxy or have floating IP. If not, the machine's security groups
   * see the client's address and its own, and have the last word.
   */
  boolean addressesMayChange(Group group, boolean fromInternet) {
    return addressesMayChange
        || (fromInternet && group.site.routes().unseenAppliance().isPresent());
  }
}
