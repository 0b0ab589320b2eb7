package io.github.aztopo.diagram;

import static com.google.common.collect.ImmutableSet.toImmutableSet;
import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.POOL_ADDRESS;
import static io.github.aztopo.model.ResourceType.SCALE_SET;
import static io.github.aztopo.model.ResourceType.VM;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import io.github.aztopo.diagram.Graph.Box;
import io.github.aztopo.diagram.Graph.Frame;
import io.github.aztopo.diagram.Graph.Shape;
import io.github.aztopo.diagram.Graph.Stroke;
import io.github.aztopo.diagram.Marks.Mark;
import io.github.aztopo.model.IpAddress;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.PoolAddress;
import io.github.aztopo.model.PublicIp;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.ScaleSet;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.text.Names;
import io.github.aztopo.traffic.Addresses;
import io.github.aztopo.traffic.TrafficGraph;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Draws the right-hand side: VMs, scale sets, NICs with no VM and pool addresses with no NIC. They
 * are drawn last, once everything that leads to them is known, so that the alike can be folded.
 */
final class Machines {
  private record Link(Box from, Stroke stroke, String text, Set<Mark> marks) {}

  /** What machines must have in common to share a box. */
  private record Likeness(
      ResourceType<?> type,
      List<Ref<?>> places,
      Set<String> sources,
      Set<Mark> marks,
      Set<String> groups,
      boolean ownAddress) {}

  private final Canvas canvas;
  private final Topology topology;
  private final int foldAbove;
  private final ListMultimap<Ref<?>, Link> links = ArrayListMultimap.create();
  private final ListMultimap<Ref<?>, PublicIp> ownAddresses = ArrayListMultimap.create();
  private final SetMultimap<Ref<?>, String> groups = HashMultimap.create();
  private final SetMultimap<String, Ref<?>> reachedFrom = HashMultimap.create();

  Machines(Canvas canvas, int foldAbove) {
    this.canvas = canvas;
    this.topology = canvas.topology;
    this.foldAbove = foldAbove;
  }

  /** An arrow to a scale set, a pool address, or whatever is drawn for a NIC. */
  void link(Box from, Ref<?> target, Stroke stroke, String text, Set<Mark> marks) {
    Ref<?> machine =
        target.type() == NIC || target.type() == IP_CONFIGURATION
            ? Marks.drawnFor(target, topology)
            : target;
    links.put(machine, new Link(from, stroke, text, marks));
    reachedFrom.put(from.id(), machine);
  }

  /** A public IP that only this NIC refers to, which is folded when its machine is. */
  void own(Ref<Nic> nic, PublicIp address) {
    ownAddresses.put(Marks.drawnFor(nic, topology), address);
  }

  /** Names a security group or an application security group on a machine. */
  void label(Ref<?> machine, String group) {
    groups.put(machine, group);
  }

  void draw() {
    for (Nic nic : topology.all(NIC)) {
      nic.securityGroup()
          .ifPresent(
              group -> label(Marks.drawnFor(nic.id(), topology), Captions.named("NSG", group)));
    }
    for (ScaleSet set : topology.all(SCALE_SET)) {
      set.ipConfigurations()
          .forEach(
              each ->
                  each.securityGroup()
                      .ifPresent(group -> label(set.id(), Captions.named("NSG", group))));
    }
    Set<Ref<?>> all = new TreeSet<>(links.keySet());
    topology.all(VM).forEach(vm -> all.add(vm.id()));
    topology.all(SCALE_SET).forEach(scaleSet -> all.add(scaleSet.id()));
    topology.all(NIC).forEach(nic -> all.add(Marks.drawnFor(nic.id(), topology)));
    ListMultimap<Likeness, Ref<?>> alike = LinkedListMultimap.create();
    all.forEach(machine -> alike.put(likeness(machine), machine));
    Multimaps.asMap(alike)
        .forEach(
            (likeness, machines) -> {
              boolean crowded =
                  machines.size() > foldAbove
                      || likeness.sources().stream()
                          .anyMatch(from -> reachedFrom.get(from).size() > foldAbove);
              Lists.partition(List.copyOf(machines), crowded ? machines.size() : 1)
                  .forEach(group -> draw(group, likeness));
            });
  }

  private Likeness likeness(Ref<?> machine) {
    return new Likeness(
        machine.type(),
        placesOf(machine),
        links.get(machine).stream().map(link -> link.from().id()).collect(toImmutableSet()),
        canvas.marks.take(machine),
        ImmutableSortedSet.copyOf(groups.get(machine)),
        ownAddresses.containsKey(machine));
  }

  /** Its subnets, the primary NIC's first. Of a pool address only the network is known. */
  private List<Ref<?>> placesOf(Ref<?> machine) {
    Resource resource = topology.find(machine).orElse(null);
    List<Nic> nics = new ArrayList<>();
    Set<Ref<?>> places = new LinkedHashSet<>();
    if (resource instanceof Vm vm) {
      vm.primaryNic().flatMap(topology::find).ifPresent(nics::add);
      nics.addAll(topology.nicsOf(vm));
    } else if (resource instanceof PoolAddress address) {
      TrafficGraph.of(topology).addresses().networkOf(address).ifPresent(places::add);
    } else if (resource instanceof Nic nic) {
      nics.add(nic);
    } else if (resource instanceof ScaleSet scaleSet) {
      scaleSet.ipConfigurations().forEach(each -> each.subnet().ifPresent(places::add));
    }
    nics.forEach(
        nic -> nic.ipConfigurations().forEach(each -> each.subnet().ifPresent(places::add)));
    places.removeIf(Ref::isUnknown);
    return List.copyOf(places);
  }

  private void draw(List<Ref<?>> group, Likeness likeness) {
    Ref<?> first = group.get(0);
    boolean folded = group.size() > 1;
    List<String> lines = new ArrayList<>();
    if (folded) {
      lines.add(group.size() + " " + plural(first.type()));
      lines.add("from " + name(first));
      lines.add("to " + name(group.get(group.size() - 1)));
    } else {
      lines.add(name(first));
    }
    Set<String> zones = new TreeSet<>();
    boolean someHaveNone = false;
    for (Ref<?> machine : group) {
      Set<String> own = topology.find(machine).map(Resource::zones).orElse(ImmutableSortedSet.of());
      zones.addAll(own);
      someHaveNone |= own.isEmpty();
    }
    String where = Captions.zones(zones) + (someHaveNone && !zones.isEmpty() ? " and none" : "");
    lines.add(Captions.join(folded ? "" : kind(first), where));
    List<String> further = likeness.places().stream().skip(1).map(Ref::name).toList();
    lines.add(further.isEmpty() ? "" : "also in subnet " + Names.list(further));
    lines.add(Names.list(likeness.groups()));
    Optional<Frame> frame = likeness.places().stream().findFirst().flatMap(canvas::frame);
    Shape shape = folded || first.type() == SCALE_SET ? Shape.MACHINES : Shape.MACHINE;
    Box box = canvas.add(first.name(), shape, frame, lines, likeness.marks());
    List<PublicIp> addresses = new ArrayList<>();
    for (Ref<?> machine : group) {
      canvas.standsFor(machine, box);
      addresses.addAll(ownAddresses.get(machine));
      for (Link link : links.get(machine)) {
        boolean namesOneNic = folded && link.stroke() == Stroke.TRAFFIC;
        canvas.connect(
            link.from(), box, link.stroke(), namesOneNic ? "" : link.text(), link.marks());
      }
    }
    Lists.partition(addresses, folded ? Integer.MAX_VALUE : 1)
        .forEach(some -> drawAddresses(some, box));
  }

  private void drawAddresses(List<PublicIp> addresses, Box machine) {
    Set<Mark> marks = new HashSet<>();
    addresses.forEach(address -> marks.addAll(canvas.marks.take(address.id())));
    PublicIp first = addresses.get(0);
    List<String> lines =
        addresses.size() > 1
            ? List.of(addresses.size() + " public IPs")
            : List.of(topology.displayName(first.id()), Captions.of(first));
    Box box = canvas.add(first.name(), Shape.ADDRESS, Optional.empty(), lines, marks);
    addresses.forEach(address -> canvas.standsFor(address.id(), box));
    canvas.connect(box, machine, Stroke.TRAFFIC, "", Set.of());
  }

  private String name(Ref<?> machine) {
    return machine.type() == POOL_ADDRESS
        ? topology
            .find(machine.as(POOL_ADDRESS))
            .flatMap(PoolAddress::address)
            .map(IpAddress::toString)
            .orElse(Addresses.textOf(machine))
        : canvas.shortName(machine);
  }

  /** What it is, unless it is a VM. */
  private String kind(Ref<?> machine) {
    Resource resource = topology.find(machine).orElse(null);
    if (resource instanceof ScaleSet scaleSet) {
      return scaleSet.instances().isPresent()
          ? "scale set of " + scaleSet.instances().getAsInt()
          : "scale set";
    }
    if (machine.type() == NIC) {
      return resource == null ? "NIC, " + canvas.absence(machine) : "NIC with no VM";
    }
    if (machine.type() != POOL_ADDRESS) {
      return "";
    }
    return resource != null || IpAddress.tryParse(Addresses.textOf(machine)).isPresent()
        ? "IP-based member"
        : "host name";
  }

  private static String plural(ResourceType<?> type) {
    return type == POOL_ADDRESS
        ? "IP-based members"
        : type == NIC ? "NICs with no VM" : Names.plural(type.toString());
  }
}
