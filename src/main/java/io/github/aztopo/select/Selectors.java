package io.github.aztopo.select;

import com.google.common.collect.MapMaker;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.LoadBalancer;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.TrafficManagerProfile;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Holes;
import io.github.aztopo.text.Names;
import io.github.aztopo.text.RegionNames;
import io.github.aztopo.value.RefGlob;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Ready {@link Selector}s.
 *
 * <pre>{@code
 * tagged("tier", "web").and(inZone("1")).and(named("*-canary").negate())
 * }</pre>
 */
public final class Selectors {
  private Selectors() {}

  /** Resources whose whole name fits a glob: {@code *} is any text. Letter case is ignored. */
  public static Selector<Resource> named(String glob) {
    Glob pattern = Glob.of(glob);
    return new Selector<>(
        "named " + glob, (resource, topology) -> verdict(pattern.test(resource.name())));
  }

  /** Resources whose {@code for_each} key fits a glob. */
  public static Selector<Resource> keyed(String glob) {
    Glob pattern = Glob.of(glob);
    return new Selector<>(
        "keyed " + glob,
        (resource, topology) -> Verdict.of(resource.key().filter(pattern::matches).isPresent()));
  }

  /** Resources that have a tag. Its name is compared without letter case. */
  public static Selector<Resource> tagged(String name) {
    return new Selector<>(
        "tagged " + name, (resource, topology) -> hasTag(resource, name, value -> Verdict.YES));
  }

  /** Resources whose tag has a value. As in Azure, the value's letter case counts. */
  public static Selector<Resource> tagged(String name, String value) {
    return new Selector<>(
        "tagged " + name + "=" + value,
        (resource, topology) -> hasTag(resource, name, own -> verdict(Holes.equal(own, value))));
  }

  /** Resources in a resource group. */
  public static Selector<Resource> inResourceGroup(String group) {
    return new Selector<>(
        "in resource group " + group,
        (resource, topology) ->
            resource
                .id()
                .resourceGroup()
                .map(own -> verdict(Holes.equal(Names.fold(own), Names.fold(group))))
                .orElse(Verdict.NO));
  }

  /**
   * Resources in a region. A child is in its parent's.
   *
   * <p>If aztopo does not list the region and no resource is in it, it may be mistyped. Testing
   * then throws an {@link InputException} for a slip of a listed name, and otherwise answers
   * unknown.
   */
  public static Selector<Resource> inRegion(String name) {
    Region region = Region.of(name);
    Selector<Resource> trusting = inRegion(region);
    if (RegionNames.isListed(region.name())) {
      return trusting;
    }
    UnlistedRegion unlisted = new UnlistedRegion(region);
    return new Selector<>(
        trusting.toString(),
        (resource, topology) ->
            unlisted.isReal(topology) ? trusting.test(resource, topology) : Verdict.UNKNOWN);
  }

  /** Resources in a region whose name is taken on trust, such as one newer than aztopo. */
  public static Selector<Resource> inRegion(Region region) {
    return new Selector<>(
        "in region " + region, (resource, topology) -> isInRegion(resource, region, topology));
  }

  /** Resources pinned to an availability zone, among others or alone. */
  public static Selector<Resource> inZone(String zone) {
    if (!zone.matches("[1-9][0-9]*")) {
      throw new InputException("\"" + zone + "\" is not a zone. Write a number such as 1.");
    }
    return new Selector<>(
        "in zone " + zone,
        (resource, topology) ->
            resource.knows("zones")
                ? Verdict.of(resource.zones().contains(zone))
                : Verdict.UNKNOWN);
  }

  /**
   * VMs, NICs, IP configurations, scale sets, load balancers and frontends with an address in a
   * subnet, given as {@code NAME}, {@code NETWORK/NAME} or longer. It may be a glob.
   *
   * <p>Testing throws an {@link InputException} if the name is ambiguous or matches no subnet.
   */
  public static Selector<Resource> inSubnet(String name) {
    Ref<Subnet> written = Ref.parse(ResourceType.SUBNET, name);
    if (RefGlob.isGlob(written)) {
      return inAnySubnet(name, written);
    }
    return new Selector<>(
        "in subnet " + name,
        (resource, topology) ->
            couldBeUnplaced(written, topology)
                ? Verdict.UNKNOWN
                : isInSubnet(resource, Set.of(topology.resolve(written)), topology));
  }

  private static Selector<Resource> inAnySubnet(String name, Ref<Subnet> glob) {
    record Fitting(Set<Ref<?>> subnets, Verdict others) {}
    Map<Topology, Fitting> byTopology = new MapMaker().weakKeys().makeMap();
    return new Selector<>(
        "in subnet " + name,
        (resource, topology) -> {
          Fitting fitting =
              byTopology.computeIfAbsent(
                  topology,
                  it ->
                      new Fitting(
                          Set.copyOf(RefGlob.resolve(glob, it)),
                          RefGlob.mayFitMore(glob, it) ? Verdict.UNKNOWN : Verdict.NO));
          return isInSubnet(resource, fitting.subnets(), topology).or(fitting.others());
        });
  }

  /**
   * Any test of your own. It is unknown where it reads anything that the input does not tell. The
   * description completes "resources that are ...".
   */
  public static <T extends Resource> Selector<T> matching(
      String description, Predicate<? super T> test) {
    return Selector.of(description, (resource, topology) -> Verdict.of(test.test(resource)));
  }

  private static Verdict verdict(Optional<Boolean> answer) {
    return answer.map(Verdict::of).orElse(Verdict.UNKNOWN);
  }

  private static Verdict hasTag(Resource resource, String name, Function<String, Verdict> test) {
    return resource
        .tag(name)
        .map(test)
        .orElseGet(
            () ->
                resource.knows("tags")
                        && resource.tags().keySet().stream()
                            .noneMatch(key -> Holes.couldBeSameName(key, name))
                    ? Verdict.NO
                    : Verdict.UNKNOWN);
  }

  private static Verdict isInRegion(Resource resource, Region region, Topology topology) {
    if (resource.id().parent().isPresent()) {
      return topology
          .find(resource.id().parent().get())
          .map(parent -> isInRegion(parent, region, topology))
          .orElse(Verdict.UNKNOWN);
    }
    return resource
        .region()
        .map(own -> verdict(Holes.equal(own.name(), region.name())))
        .orElse(resource instanceof TrafficManagerProfile ? Verdict.NO : Verdict.UNKNOWN);
  }

  private static boolean couldBeUnplaced(Ref<Subnet> subnet, Topology topology) {
    return topology.candidates(subnet).isEmpty()
        && (topology.unplaced().stream()
                .anyMatch(it -> it.is(ResourceType.SUBNET) || it.is(ResourceType.NETWORK))
            || topology.all(ResourceType.SUBNET).stream().anyMatch(it -> it.id().couldBe(subnet)));
  }

  private static Verdict isInSubnet(Resource resource, Set<Ref<?>> subnets, Topology topology) {
    Verdict verdict =
        Stream.of("ipConfigurations", "frontends", "nics", "subnet")
                .noneMatch(resource.unknownAttributes()::contains)
            ? Verdict.NO
            : Verdict.UNKNOWN;
    List<? extends Resource> parts =
        resource instanceof Nic nic
            ? nic.ipConfigurations()
            : resource instanceof LoadBalancer balancer ? balancer.frontends() : List.of();
    for (Resource part : parts) {
      verdict = verdict.or(isInSubnet(part, subnets, topology));
    }
    for (Ref<?> reference : resource.references()) {
      if (reference.type() == ResourceType.SUBNET) {
        verdict =
            verdict.or(
                reference.isUnknown()
                        || (topology.find(reference).isEmpty()
                            && subnets.stream().anyMatch(reference::couldBe))
                    ? Verdict.UNKNOWN
                    : Verdict.of(subnets.contains(reference)));
      } else if (reference.type() == ResourceType.NIC) {
        verdict =
            verdict.or(
                topology
                    .find(reference)
                    .map(nic -> isInSubnet(nic, subnets, topology))
                    .orElse(Verdict.UNKNOWN));
      }
    }
    return verdict;
  }
}
