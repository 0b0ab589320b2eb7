package io.github.aztopo.rules.azure;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.BackendPool;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.select.Verdict;
import io.github.aztopo.traffic.Member;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a backend pool holds, summed up once however many rules ask. */
final class Pool {
  final Ref<BackendPool> id;
  final List<Backend> backends = new ArrayList<>();

  private @Nullable Set<Ref<?>> configurations;
  private long singles;
  private long instances;
  private @Nullable Ref<?> uncounted;
  private @Nullable Backend firstByNic;
  private @Nullable Backend firstByAddress;
  private final Map<Verdict, List<Ref<?>>> bySecondaryIpv4 = new EnumMap<>(Verdict.class);
  private final Map<IpVersion, Backend> firstByVersion = new EnumMap<>(IpVersion.class);
  private @Nullable Backend firstOfUnknownVersion;

  Pool(Ref<BackendPool> id) {
    this.id = id;
    for (Verdict verdict : Verdict.values()) {
      bySecondaryIpv4.put(verdict, new ArrayList<>());
    }
  }

  void add(Backend backend) {
    backends.add(backend);
    if (backend.id().type() == SCALE_SET) {
      instances += backend.count();
    } else {
      singles++;
    }
    requireNonNull(bySecondaryIpv4.get(backend.isSecondaryIpv4())).add(backend.id());
    if (backend.version() != null) {
      firstByVersion.putIfAbsent(backend.version(), backend);
    } else if (firstOfUnknownVersion == null) {
      firstOfUnknownVersion = backend;
    }
    if (backend.id().type() == POOL_ADDRESS) {
      firstByAddress = firstByAddress == null ? backend : firstByAddress;
    } else {
      firstByNic = firstByNic == null ? backend : firstByNic;
    }
  }

  /** This pool, less those of its members that are drained. */
  Pool withoutDrained(List<Member> members) {
    Set<Ref<?>> drained = new HashSet<>();
    for (Member member : members) {
      if (member.adminState() == Member.AdminState.DOWN) {
        drained.add(member.given());
      }
    }
    if (drained.isEmpty()) {
      return this;
    }
    Pool rest = new Pool(id);
    rest.uncounted = uncounted;
    backends.stream().filter(backend -> !drained.contains(backend.id())).forEach(rest::add);
    return rest;
  }

  /** Notes a scale set whose number of instances the input does not tell. */
  void markUncounted(Ref<ScaleSet> scaleSet) {
    uncounted = scaleSet;
  }

  /** How many addresses it holds at least. A flexible scale set's NICs may be members as well. */
  long size() {
    return Math.max(singles, instances);
  }

  /** Whether {@link #size} is exact, as far as the members that it has go. */
  @CanIgnoreReturnValue
  boolean isCounted(Check check) {
    if (uncounted != null) {
      check.skipFor("instances", uncounted);
      return false;
    }
    return check.requireDefined(id);
  }

  /** Whether an IP configuration is in both pools. A scale set may join each through another. */
  boolean sharesConfigurationWith(Pool other) {
    if (configurations == null) {
      configurations = new HashSet<>();
      for (Backend backend : backends) {
        configurations.add(backend.id());
      }
    }
    for (Backend backend : other.backends) {
      if (backend.id().type() == IP_CONFIGURATION && configurations.contains(backend.id())) {
        return true;
      }
    }
    return false;
  }

  @Nullable Backend firstByNic() {
    return firstByNic;
  }

  @Nullable Backend firstByAddress() {
    return firstByAddress;
  }

  @Nullable Backend firstOf(IpVersion version) {
    return firstByVersion.get(version);
  }

  @Nullable Backend firstOfUnknownVersion() {
    return firstOfUnknownVersion;
  }

  /** The members that are secondary IPv4 configurations. The check notes any that could be. */
  List<Ref<?>> secondaryIpv4(Check check) {
    List<Ref<?>> unsure = requireNonNull(bySecondaryIpv4.get(Verdict.UNKNOWN));
    if (!unsure.isEmpty()) {
      check.skip(
          "The input does not tell whether %s is a secondary IPv4 configuration.", unsure.get(0));
    }
    check.requireDefined(id);
    return requireNonNull(bySecondaryIpv4.get(Verdict.YES));
  }
}
