package io.github.aztopo.rules.azure;

import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.VirtualNetwork;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Member;
import org.jspecify.annotations.Nullable;

/**
 * A member of a pool, whichever way it joined.
 *
 * @param version its address family, or null if that is not known
 * @param secondary whether it is a secondary IP configuration
 * @param network its network, which may be an unknown reference
 * @param count how many addresses it is known to stand for
 */
record Backend(
    Member member,
    @Nullable IpVersion version,
    Verdict secondary,
    Ref<VirtualNetwork> network,
    int count) {
  /** An IP configuration, a pool address or a scale set. */
  Ref<?> id() {
    return member.given();
  }

  Verdict isSecondaryIpv4() {
    return secondary.and(version == null ? Verdict.UNKNOWN : Verdict.of(version == IpVersion.IPV4));
  }
}
