package io.github.aztopo.reach.engine;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.model.ResourceType.APPLICATION_SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.PUBLIC_IP;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.SECURITY_GROUP;
import static io.github.aztopo.model.ResourceType.SECURITY_RULE;
import static io.github.aztopo.model.ResourceType.SUBNET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.ScaleSetIpConfiguration;
import io.github.aztopo.model.SecurityRule;
import io.github.aztopo.model.Subnet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.traffic.Gaps;
import io.github.aztopo.traffic.Member;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The hosts of every machine. */
final class Hosts {
  private static final List<IpVersion> EITHER = List.of(IpVersion.values());

  private final Topology topology;
  private final TrafficGraph graph;
  private final Gaps gaps;

  /** The application security groups that may have members which the input does not pin down. */
  private final List<Ref<?>> openGroups = new ArrayList<>();

  private final List<Host> all = new ArrayList<>();
  private final Map<Host.Profile, Host.Profile> profiles = new HashMap<>();

  /** By IP configuration, NIC, VM, scale set, subnet and application security group. */
  private final ListMultimap<Ref<?>, Host> byResource = ArrayListMultimap.create(16, 1);

  Hosts(TrafficGraph graph) {
    this.graph = graph;
    this.topology = graph.topology();
    this.gaps = graph.gaps();
    for (SecurityRule rule :
        gaps.mayHideMembers() ? topology.all(SECURITY_RULE) : List.<SecurityRule>of()) {
      for (Ref<?> group : Iterables.concat(rule.sourceGroups(), rule.destinationGroups())) {
        if (!openGroups.contains(group) && gaps.undecidedMembers(group).isPresent()) {
          openGroups.add(group);
        }
      }
    }
    topology.all(NIC).forEach(this::add);
    for (Vm vm : topology.all(VM)) {
      if (!Vm.NICS.isKnown(vm)
          || vm.nics().isEmpty()
          || topology.nicsOf(vm).size() < vm.nics().size()) {
        addUndescribed(vm.id(), vm.id());
      }
    }
    topology.all(SCALE_SET).forEach(this::add);
  }

  List<Host> all() {
    return all;
  }

  List<Host> of(Ref<?> resource) {
    return byResource.containsKey(resource) ? byResource.get(resource) : List.of();
  }

  private void add(Nic nic) {
    Ref<?> machine = graph.members().machineOf(nic.id());
    List<Member> joined = graph.members().heldBy(nic.id());
    Set<Ref<?>> possibleGroups = possibleGroupsOf(nic);
    for (IpConfiguration configuration : nic.ipConfigurations()) {
      Optional<IpAddress> address =
          IpConfiguration.PRIVATE_ADDRESS.isKnown(configuration)
              ? configuration.privateAddress()
              : Optional.empty();
      List<IpVersion> versions =
          address.isPresent()
              ? List.of(address.get().version())
              : IpConfiguration.VERSION.isKnown(configuration)
                  ? List.of(configuration.version())
                  : EITHER;
      for (IpVersion version : versions) {
        Set<Ref<?>> groups = new HashSet<>();
        List<Member> memberships = new ArrayList<>(joined.size());
        for (Member member : joined) {
          boolean own = member.end().equals(configuration.id());
          if (member.target().type() != APPLICATION_SECURITY_GROUP) {
            if (own) {
              memberships.add(member);
            }
          } else if (!member.target().isUnknown() && (own || version == IpVersion.IPV4)) {
            // Azure keeps all the IPv4 configurations of a NIC in the same groups.
            groups.add(member.target());
          }
        }
        Host.Profile profile =
            new Host.Profile(
                graph.addresses().subnetOf(configuration).orElse(Ref.unknown(SUBNET)),
                version,
                Gaps.link(nic, Nic.SECURITY_GROUP, SECURITY_GROUP),
                groups,
                possibleGroups,
                address.isPresent(),
                versions.size() > 1);
        Host host =
            new Host(
                configuration.id(),
                machine,
                intern(profile),
                address.map(AddressSpace::of).orElse(Ranges.none()),
                Gaps.link(configuration, IpConfiguration.PUBLIC_IP, PUBLIC_IP).map(id -> id),
                version == IpVersion.IPV4
                    && nic.primaryIpConfiguration()
                        .filter(it -> !it.id().equals(configuration.id()))
                        .isPresent(),
                memberships);
        index(host);
        if (!machine.equals(nic.id())) {
          byResource.put(nic.id(), host);
        }
      }
    }
    if (nic.ipConfigurations().isEmpty() || !Nic.IP_CONFIGURATIONS.isKnown(nic)) {
      addUndescribed(nic.id(), machine);
    }
  }

  private Set<Ref<?>> possibleGroupsOf(Nic nic) {
    if (!gaps.mayHideMembers()) {
      return Set.of();
    }
    return gaps.couldJoin(nic.id(), Ref.unknown(APPLICATION_SECURITY_GROUP))
        ? Party.ANY_GROUP
        : openGroups.stream()
            .filter(group -> gaps.couldJoin(nic.id(), group))
            .collect(toImmutableSet());
  }

  private void add(ScaleSet set) {
    for (ScaleSetIpConfiguration template : set.ipConfigurations()) {
      Optional<Ref<Subnet>> subnet =
          template
              .subnet()
              .or(
                  () ->
                      set.ipConfigurations().stream()
                          .filter(it -> it.nic().equals(template.nic()))
                          .flatMap(it -> it.subnet().stream())
                          .findFirst());
      Host.Profile profile =
          new Host.Profile(
              subnet.orElse(Ref.unknown(SUBNET)),
              template.version(),
              Gaps.link(template, ScaleSetIpConfiguration.SECURITY_GROUP, SECURITY_GROUP),
              template.applicationSecurityGroups().stream()
                  .filter(it -> !it.isUnknown())
                  .collect(toImmutableSet()),
              ScaleSetIpConfiguration.APPLICATION_SECURITY_GROUPS.isKnown(template)
                  ? Set.of()
                  : Party.ANY_GROUP,
              false,
              false);
      List<Member> memberships =
          graph.members().heldBy(set.id()).stream()
              .filter(
                  it ->
                      it.template().equals(Optional.of(template))
                          && it.target().type() != APPLICATION_SECURITY_GROUP)
              .toList();
      index(
          new Host(
              set.id(),
              set.id(),
              intern(profile),
              Ranges.none(),
              template.publicIpPerInstance() ? Optional.of(set.id()) : Optional.empty(),
              false,
              memberships));
    }
    if (set.ipConfigurations().isEmpty() || !ScaleSet.IP_CONFIGURATIONS.isKnown(set)) {
      addUndescribed(set.id(), set.id());
    }
  }

  private void addUndescribed(Ref<?> id, Ref<?> machine) {
    for (IpVersion version : EITHER) {
      Host.Profile profile =
          new Host.Profile(
              Ref.unknown(SUBNET),
              version,
              Optional.of(Ref.unknown(SECURITY_GROUP)),
              Set.of(),
              Party.ANY_GROUP,
              false,
              true);
      index(
          new Host(
              id,
              machine,
              intern(profile),
              Ranges.none(),
              Optional.of(Ref.unknown(PUBLIC_IP)),
              false,
              List.of()));
    }
  }

  private Host.Profile intern(Host.Profile profile) {
    return profiles.computeIfAbsent(profile, it -> it);
  }

  private void index(Host host) {
    all.add(host);
    byResource.put(host.id(), host);
    if (!host.machine().equals(host.id())) {
      byResource.put(host.machine(), host);
    }
    byResource.put(host.profile.subnet(), host);
    host.profile.groups().forEach(group -> byResource.put(group, host));
  }
}
