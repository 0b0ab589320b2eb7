package io.github.aztopo.reach.engine;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.reach.engine.EffectiveRoute.NextHop;
import io.github.aztopo.select.Verdict;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The VirtualNetwork tag of a subnet: its network, the peers, and what its user routes name. */
final class NetworkTag {
  /** Part of a party, and whether the tag holds it. */
  record Share(Party party, Verdict inside) {}

  private final Surroundings around;
  private final Ranges<BigInteger> routed;
  private final Ranges<BigInteger> sure;
  private final Ranges<BigInteger> perhapsRouted;
  private final Optional<String> morePrivate;

  /** The sure addresses, those that routes may add, and those that a peer or a gateway may. */
  private final RangeIndex<BigInteger> index;

  NetworkTag(Surroundings around, List<EffectiveRoute> userRoutes) {
    this.around = around;
    List<Ranges<BigInteger>> certain = new ArrayList<>();
    List<Ranges<BigInteger>> possible = new ArrayList<>();
    for (EffectiveRoute route : userRoutes) {
      // Azure does not document whether the prefixes of routes to None and to Internet count.
      boolean counts =
          route.nextHop() == NextHop.APPLIANCE
              || route.nextHop() == NextHop.GATEWAY
              || route.nextHop() == NextHop.LOCAL;
      (counts && route.prefix().isPresent() ? certain : possible).add(route.addresses());
    }
    routed = Ranges.union(certain);
    perhapsRouted = Ranges.union(possible);
    certain.add(AddressSpace.of(around.space()));
    certain.add(Party.probe(IpVersion.IPV4).addresses());
    List<Ranges<BigInteger>> joined = new ArrayList<>();
    for (Link link : around.links().values()) {
      Verdict held = link.connected().and(link.access());
      if (held != Verdict.NO) {
        (held == Verdict.YES ? certain : joined).add(AddressSpace.of(link.space()));
      }
    }
    sure = Ranges.union(certain);
    morePrivate = around.moreSpace().or(around::gateway);
    if (morePrivate.isPresent()) {
      joined.add(AddressSpace.ALL.minus(AddressSpace.PUBLIC));
    }
    index = new RangeIndex<>(List.of(sure, perhapsRouted, Ranges.union(joined)));
  }

  List<Share> split(Party party) {
    Ref<VirtualNetwork> home = party.network();
    Link link = home == null ? null : around.links().get(home);
    if (home != null
        && !home.isUnknown()
        && (home.equals(around.id())
            || (link != null && link.connected().and(link.access()) == Verdict.YES))) {
      return List.of(new Share(party, Verdict.YES));
    }
    boolean mayBeJoined =
        home != null
            && (home.isUnknown()
                || (morePrivate.isPresent() && link == null)
                || (link != null && link.connected().and(link.access()) == Verdict.UNKNOWN));
    List<Share> shares = new ArrayList<>(1);
    for (RangeIndex.Part<BigInteger> part : party.partsIn(index)) {
      Verdict inside =
          part.sure().get(0)
              ? Verdict.YES
              : mayBeJoined || !part.possible().isEmpty() ? Verdict.UNKNOWN : Verdict.NO;
      shares.add(new Share(party.at(part.values()), inside));
    }
    return shares;
  }

  /** Why it is not known whether the tag holds a party. */
  Optional<String> doubtAbout(Party party) {
    if (split(party).stream().noneMatch(share -> share.inside() == Verdict.UNKNOWN)) {
      return Optional.empty();
    }
    return perhapsRouted.overlaps(party.addresses())
        ? Optional.of("the subnet's routes may add it")
        : morePrivate.or(
            () ->
                Optional.of(
                    sure.overlaps(party.addresses())
                        ? "its address is not known"
                        : "a peering is not fully known"));
  }

  /** Whether user routes certainly put public addresses in it. */
  boolean hasPublicPart() {
    return routed.minus(AddressSpace.of(around.space())).overlaps(AddressSpace.PUBLIC);
  }
}
