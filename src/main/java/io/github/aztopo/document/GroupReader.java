package io.github.aztopo.document;

import static io.github.aztopo.model.ResourceType.NAT_RULE;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import io.github.aztopo.layout.Member;
import io.github.aztopo.layout.VmGroup;
import io.github.aztopo.model.NatRule;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Vm;
import io.github.aztopo.value.NameTemplate;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Reads one entry of {@code vmGroups} as a {@link VmGroup} whose parts are templates. */
final class GroupReader {
  static final String COUNT = "count";
  private static final String FIRST = "first";
  private static final String WITHOUT = "without";
  private static final String ZONES = "zones";
  private static final String NAME = Format.NAME;
  private static final String SUBNET_FIELD = "subnet";
  private static final String NICS = Format.section(NIC);
  private static final String NAT_RULES = Format.section(NAT_RULE);
  private static final String PER_VM = "perVm";
  private static final String PER_ZONE = "perZone";

  /** The fields that a group hands to each of its VMs. */
  static final ImmutableSet<String> VM_FIELDS =
      Sets.difference(
              ResourceReader.fieldsOf(VM), Set.of(NICS, "zone", Format.EXISTING, Format.UNKNOWN))
          .immutableCopy();

  static final ImmutableSet<String> FIELDS =
      ImmutableSet.<String>builder()
          .add(COUNT, FIRST, WITHOUT, ZONES, NAME, SUBNET_FIELD, NICS, NAT_RULES, PER_VM, PER_ZONE)
          .addAll(VM_FIELDS)
          .build();

  private final Node node;
  private final Node vmTemplate;
  private final ResourceReader resources;
  private final VmGroup numbered;

  GroupReader(Node node, ResourceReader outside) {
    this.node = node.notOverriding().only(FIELDS);
    this.vmTemplate = node.keeping(VM_FIELDS::contains);
    this.resources = outside;
    this.numbered = numbering();
  }

  /** How many VMs it counts. */
  int count() {
    return node.get(COUNT).integer();
  }

  /** How many values it stands for. */
  long expandedSize() {
    long perZone = node.find(PER_ZONE).map(Node::size).orElse(0L);
    long perVm = node.keeping(field -> !Set.of(WITHOUT, ZONES, PER_ZONE).contains(field)).size();
    return perVm * count() + perZone * numbered.distinctZones().size();
  }

  void addToTopology() {
    Node named = node.find(NAME).orElse(node);
    List<Member> members = named.placing(numbered::members);
    checkNamesVary(members);
    node.find(PER_ZONE).ifPresent(this::addPerZone);

    VmGroup group = numbered.vm(this::fillVm);
    for (Node nic : nicTemplates()) {
      group = group.nic(member -> (Nic.Builder) read(NIC, nic, member));
    }
    for (Node rule : Format.named(node, NAT_RULES)) {
      group = group.natRule(member -> (NatRule.Builder) read(NAT_RULE, rule, member));
    }
    group.addTo(resources.topology());

    for (Node perVm : node.find(PER_VM).stream().toList()) {
      perVm.only(Format.SECTIONS.keySet());
      members.forEach(member -> readerFor(member::format).addSections(fill(perVm, member::format)));
    }
  }

  private VmGroup numbering() {
    int count = count();
    int first = node.find(FIRST).map(Node::integer).orElse(1);
    VmGroup group =
        node.placing(() -> VmGroup.of(node.name(), count).first(first))
            .without(Format.items(node, WITHOUT).stream().mapToInt(Node::integer).toArray())
            .zones(Format.items(node, ZONES).stream().map(Format::zone).toArray(String[]::new));
    return node.find(NAME).map(name -> group.named(name.text())).orElse(group);
  }

  private void checkNamesVary(List<Member> members) {
    List<Node> entries = new ArrayList<>(nicTemplates());
    entries.addAll(Format.named(node, NAT_RULES));
    for (Node perVm : node.find(PER_VM).stream().toList()) {
      Format.SECTIONS.keySet().forEach(section -> entries.addAll(Format.named(perVm, section)));
    }
    node.find(NAME).ifPresent(name -> entries.add(name.emptyField(name.text())));
    for (Node entry : entries) {
      Set<String> made = new HashSet<>();
      for (Member member : members) {
        String name = entry.placing(() -> member.format(entry.name()));
        if (!made.add(name)) {
          throw entry.error(
              "Several VMs of the group would each get \"" + name + "\". Put {n} in the name.");
        }
      }
    }
  }

  private List<Node> nicTemplates() {
    if (node.find(SUBNET_FIELD).isEmpty()) {
      return Format.named(node, NICS);
    }
    if (node.find(NICS).isPresent()) {
      throw node.get(SUBNET_FIELD)
          .error("This group lists its nics, so \"subnet\" belongs in each of them.");
    }
    return List.of(node.keeping(SUBNET_FIELD::equals).renamed(NameTemplate.USUAL_NIC));
  }

  private void addPerZone(Node perZone) {
    perZone.only(Format.SECTIONS.keySet());
    if (numbered.distinctZones().isEmpty()) {
      throw perZone.error("\"perZone\" needs zones. Give the group some, as in zones: [1, 2, 3].");
    }
    for (String zone : numbered.distinctZones()) {
      NameTemplate template =
          new NameTemplate(
              ImmutableMap.of("group", node.name(), "zone", zone), OptionalInt.empty());
      readerFor(template::fill).addSections(fill(perZone, template::fill));
    }
  }

  private void fillVm(Member member, Vm.Builder vm) {
    Node fields = fill(vmTemplate, member::format);
    resources.fill(vm.id(resources.scope().place(vm.build().id(), fields)), VM, fields);
  }

  private Resource.Builder read(ResourceType<?> type, Node template, Member member) {
    return readerFor(member::format).read(type, fill(template, member::format));
  }

  /** The group's subscription, resource group and region hold for all that it makes. */
  private ResourceReader readerFor(UnaryOperator<String> template) {
    Node place = fill(vmTemplate.keeping(Scope.FIELDS::contains), template);
    return new ResourceReader(resources.topology(), resources.scope().narrowedBy(place));
  }

  private static Node fill(Node node, UnaryOperator<String> template) {
    return node.replacingText(text -> text.withText(text.parse(template)));
  }
}
