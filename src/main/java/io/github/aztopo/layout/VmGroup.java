package io.github.aztopo.layout;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Region;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.value.NameTemplate;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * Numbered VMs, with the NICs, NAT rules and other resources that go with each.
 *
 * <pre>{@code
 * VmGroup web = VmGroup.of("web", 5)
 *     .zones("1", "2", "3")
 *     .inSubnet("web")
 *     .natRule(vm -> NatRule.named(vm.format("web-lb/ssh-{n}"))
 *         .frontend("public").frontendPort(2200 + vm.number()).backendPort(22));
 *
 * Topology topology = web.addTo(network).build();
 * }</pre>
 *
 * <p>All that a member gets follows from its {@linkplain Member#number number}, never from its
 * position, so {@link #without} changes nothing about the others. A group is immutable: each method
 * returns a new one, and their order does not matter except among parts of one kind.
 */
public final class VmGroup {
  /** The most VMs that a group may have. */
  public static final int MAX_COUNT = 250_000;

  private final Numbering numbering;
  private final String vmName;
  private final MemberTemplates templates;

  private VmGroup(Numbering numbering, String vmName, MemberTemplates templates) {
    this.numbering = numbering;
    this.vmName = vmName;
    this.templates = templates;
  }

  /**
   * A group of {@code count} VMs, numbered from 1 and named {@code {group}-{n}}.
   *
   * @throws InputException if the count is negative or above {@link #MAX_COUNT}
   */
  public static VmGroup of(String name, int count) {
    return new VmGroup(
        new Numbering(requireNonNull(name), count, 1, ImmutableSet.of(), ImmutableList.of()),
        "{group}-{n}",
        MemberTemplates.NONE);
  }

  /** Numbers the members from {@code number}. */
  public VmGroup first(int number) {
    return new VmGroup(numbering.from(number), vmName, templates);
  }

  /** Leaves out the members with these numbers. The others keep their names, zones and ports. */
  public VmGroup without(int... numbers) {
    return new VmGroup(numbering.without(numbers), vmName, templates);
  }

  /** Deals the members over these zones in turn, starting again after the last. */
  public VmGroup zones(String... zones) {
    return new VmGroup(numbering.across(ImmutableList.copyOf(zones)), vmName, templates);
  }

  /** Names the VMs by a {@linkplain Member#format template}, such as {@code vm-{group}-{n:02}}. */
  public VmGroup named(String template) {
    return new VmGroup(numbering, requireNonNull(template), templates);
  }

  /** Puts the VMs and their NICs in a region other than the topology's default. */
  public VmGroup region(String name) {
    return with(templates.withRegion(Region.of(name)));
  }

  /** Sets more on each VM: {@code vm((member, vm) -> vm.size("Standard_B2ms"))}. */
  public VmGroup vm(BiConsumer<Member, Vm.Builder> settings) {
    return with(templates.withSettings(settings));
  }

  /** Gives each VM the usual NIC: {@code {vm}-nic}, with one dynamic address in that subnet. */
  public VmGroup inSubnet(String subnet) {
    requireNonNull(subnet);
    return nic(
        member -> Nic.named(member.format(NameTemplate.USUAL_NIC)).inSubnet(member.format(subnet)));
  }

  /** Gives each VM one more NIC of its own. The first is its primary NIC. */
  public VmGroup nic(Function<Member, Nic.Builder> nic) {
    return with(templates.withNic(nic));
  }

  /** Gives each VM a NAT rule, bound to the primary IP configuration of its primary NIC. */
  public VmGroup natRule(Function<Member, NatRule.Builder> rule) {
    return with(templates.withNatRule(rule));
  }

  /**
   * Adds any resource once for each VM, such as a public IP or a frontend named {@code LB/NAME}.
   */
  public VmGroup perVm(Function<Member, ? extends Resource.Builder> resource) {
    return with(templates.withPerVm(resource));
  }

  /** Adds any resource once for each of the group's zones, whether or not a VM is in it. */
  public VmGroup perZone(Function<String, ? extends Resource.Builder> resource) {
    return with(templates.withPerZone(resource));
  }

  /**
   * The members, in the order of their numbers.
   *
   * @throws InputException if a number that is left out is not the group's, or a template is wrong
   */
  public ImmutableList<Member> members() {
    return numbering.members(vmName);
  }

  /** The zones that the group spreads over, each once, in the order given. */
  public ImmutableSet<String> distinctZones() {
    return ImmutableSet.copyOf(numbering.zones());
  }

  /**
   * Adds the group's resources and NAT associations to a topology, and returns it. Frontends follow
   * the load balancer's own: those per zone, then those per VM by number.
   *
   * @throws InputException if a part cannot be made
   */
  @CanIgnoreReturnValue
  public Topology.Builder addTo(Topology.Builder topology) {
    if (!templates.perZone().isEmpty() && numbering.zones().isEmpty()) {
      throw new InputException(
          "The group "
              + numbering.group()
              + " has resources per zone, but no zones. Give it zones.");
    }
    distinctZones().forEach(zone -> templates.addForZone(zone, topology));
    members().forEach(member -> templates.addForMember(member, topology));
    return topology;
  }

  @Override
  public String toString() {
    return "VM group " + numbering.group();
  }

  private VmGroup with(MemberTemplates changed) {
    return new VmGroup(numbering, vmName, changed);
  }
}
