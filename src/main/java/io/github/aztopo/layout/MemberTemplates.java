package io.github.aztopo.layout;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** What a group makes for each of its members and zones. */
record MemberTemplates(
    Optional<Region> region,
    BiConsumer<Member, Vm.Builder> settings,
    ImmutableList<Function<Member, Nic.Builder>> nics,
    ImmutableList<Function<Member, NatRule.Builder>> natRules,
    ImmutableList<Function<Member, ? extends Resource.Builder>> perVm,
    ImmutableList<Function<String, ? extends Resource.Builder>> perZone) {
  static final MemberTemplates NONE =
      new MemberTemplates(
          Optional.empty(),
          (member, vm) -> {},
          ImmutableList.of(),
          ImmutableList.of(),
          ImmutableList.of(),
          ImmutableList.of());

  MemberTemplates withRegion(Region other) {
    return new MemberTemplates(Optional.of(other), settings, nics, natRules, perVm, perZone);
  }

  MemberTemplates withSettings(BiConsumer<Member, Vm.Builder> more) {
    return new MemberTemplates(region, settings.andThen(more), nics, natRules, perVm, perZone);
  }

  MemberTemplates withNic(Function<Member, Nic.Builder> nic) {
    return new MemberTemplates(region, settings, append(nics, nic), natRules, perVm, perZone);
  }

  MemberTemplates withNatRule(Function<Member, NatRule.Builder> rule) {
    return new MemberTemplates(region, settings, nics, append(natRules, rule), perVm, perZone);
  }

  MemberTemplates withPerVm(Function<Member, ? extends Resource.Builder> resource) {
    return new MemberTemplates(region, settings, nics, natRules, append(perVm, resource), perZone);
  }

  MemberTemplates withPerZone(Function<String, ? extends Resource.Builder> resource) {
    return new MemberTemplates(region, settings, nics, natRules, perVm, append(perZone, resource));
  }

  void addForZone(String zone, Topology.Builder topology) {
    perZone.forEach(part -> topology.add(part.apply(zone)));
  }

  void addForMember(Member member, Topology.Builder topology) {
    List<Nic> ownNics = nics.stream().map(part -> inRegion(part.apply(member))).toList();
    Vm.Builder builder = member.startVm().region(region);
    ownNics.forEach(nic -> builder.addNic(nic.id()));
    settings.accept(member, builder);
    Vm vm = builder.build();
    topology.add(vm).addAll(ownNics);
    for (Function<Member, NatRule.Builder> part : natRules) {
      NatRule rule = part.apply(member).build();
      Association binding = Association.of(primaryAddress(vm, ownNics), rule.id());
      topology.add(rule).add(rule.origin().map(binding::withOrigin).orElse(binding));
    }
    perVm.forEach(part -> topology.add(part.apply(member)));
  }

  private Nic inRegion(Nic.Builder builder) {
    Nic nic = builder.build();
    return region.isEmpty() || nic.region().isPresent() ? nic : builder.region(region).build();
  }

  private static Ref<IpConfiguration> primaryAddress(Vm vm, List<Nic> ownNics) {
    return ownNics.stream()
        .filter(nic -> vm.primaryNic().equals(Optional.of(nic.id())))
        .findAny()
        .flatMap(Nic::primaryIpConfiguration)
        .map(IpConfiguration::id)
        .orElseThrow(
            () ->
                new InputException(
                        "The VM "
                            + vm.name()
                            + " has no primary IP configuration to bind its NAT rule to. Give the"
                            + " group a NIC, and mark one of its IP configurations as primary.")
                    .at(vm.origin().map(Origin::toString).orElse("VM group")));
  }

  private static <T> ImmutableList<T> append(ImmutableList<T> list, T element) {
    return ImmutableList.<T>builder().addAll(list).add(element).build();
  }
}
