package io.github.aztopo.reach.engine;

import static com.google.common.collect.ImmutableList.toImmutableList;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.model.Cidr;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.reach.Side;
import java.math.BigInteger;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Side}, whose names and prefixes are worked out when they are asked for. */
public final class Crowd implements Side {
  private static final int MOST_NAMED = 3;

  private final Supplier<String> name = Suppliers.memoize(this::describe);
  private final Topology topology;
  private final Supplier<ImmutableList<Ref<?>>> machines;
  private final Ranges<BigInteger> addresses;

  private Crowd(
      Topology topology, Supplier<ImmutableList<Ref<?>>> machines, Ranges<BigInteger> addresses) {
    this.topology = topology;
    this.machines = Suppliers.memoize(machines::get);
    this.addresses = addresses;
  }

  static Crowd of(Topology topology, @Nullable Group group, Party party) {
    return new Crowd(
        topology,
        () ->
            group == null
                ? ImmutableList.of()
                : group.hostsAt(party.addresses()).stream()
                    .<Ref<?>>map(Host::machine)
                    .distinct()
                    .collect(toImmutableList()),
        party.addresses());
  }

  static Crowd of(Topology topology, Ref<?> resource) {
    return new Crowd(topology, () -> ImmutableList.of(resource), Ranges.none());
  }

  static Crowd of(Topology topology, Collection<Ref<?>> machines, Ranges<BigInteger> addresses) {
    return new Crowd(topology, () -> ImmutableList.copyOf(machines), addresses);
  }

  static Crowd ofMachines(Topology topology, List<Ref<?>> machines) {
    Network network = Network.of(topology);
    List<Host> hosts = machines.stream().flatMap(it -> network.hosts().of(it).stream()).toList();
    return of(
        topology,
        machines,
        Ranges.union(Lists.transform(Group.of(network, hosts), it -> it.party().addresses())));
  }

  static Crowd union(Topology topology, List<Crowd> parts) {
    return parts.size() == 1
        ? parts.get(0)
        : of(
            topology,
            parts.stream().flatMap(it -> it.machines().stream()).distinct().toList(),
            Ranges.union(Lists.transform(parts, Crowd::ranges)));
  }

  static boolean isMachine(Ref<?> id) {
    return id.type() == VM
        || id.type() == NIC
        || id.type() == IP_CONFIGURATION
        || id.type() == SCALE_SET;
  }

  Ranges<BigInteger> ranges() {
    return addresses;
  }

  @Override
  public ImmutableList<Ref<?>> machines() {
    return machines.get();
  }

  @Override
  public ImmutableList<String> names() {
    return machines().stream().map(topology::displayName).collect(toImmutableList());
  }

  @Override
  public ImmutableList<Cidr> addresses() {
    return AddressSpace.prefixes(addresses);
  }

  @Override
  public boolean isWholeInternet() {
    return machines().isEmpty() && AddressSpace.isMostOfInternet(addresses);
  }

  @Override
  public String toString() {
    return name.get();
  }

  private String describe() {
    if (isWholeInternet()) {
      Ranges<BigInteger> missed = Network.of(topology).internet().addresses().minus(addresses);
      boolean whole =
          Stream.of(IpVersion.values())
              .map(AddressSpace::of)
              .allMatch(family -> !family.overlaps(addresses) || !family.overlaps(missed));
      return whole ? "internet" : "most of the internet";
    }
    List<?> all =
        machines().isEmpty() ? addresses() : Lists.transform(machines(), topology::displayName);
    int named = all.size() > MOST_NAMED ? MOST_NAMED - 1 : all.size();
    return all.stream().limit(named).map(String::valueOf).collect(joining(", "))
        + (all.size() > named ? " and " + (all.size() - named) + " more" : "");
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Crowd that
        && addresses.equals(that.addresses)
        && machines().equals(that.machines());
  }

  @Override
  public int hashCode() {
    return 31 * addresses.hashCode() + machines().size();
  }
}
