package io.github.aztopo.terraform.read;

import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.MultimapBuilder;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.terraform.azurerm.LinkResource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The second pass of decoding. Terraform spreads one Azure resource over several instances, in any
 * order, so no resource is complete until all have been seen.
 */
final class Inventory {
  private record Change(Ref<?> subject, Origin origin, UnaryOperator<Resource> apply) {}

  private record Visit(Ref<Nic> nic, Consumer<Optional<Nic>> visitor) {}

  private final List<Visit> visits = new ArrayList<>();
  private final List<Resource> declared = new ArrayList<>();
  private final List<Resource> copies = new ArrayList<>();
  private final List<Resource> computedSubnets = new ArrayList<>();
  private final Set<Ref<?>> deleted = new HashSet<>();
  // Keyed without the subscription, which only some of a plan's IDs have.
  private final ListMultimap<Ref<?>, Change> changes =
      MultimapBuilder.linkedHashKeys().arrayListValues().build();
  private final SetMultimap<ResourceType<?>, LinkResource<?>> linksOfUnknownSubjects =
      LinkedHashMultimap.create();

  /** A resource that an instance of its own declares or describes. */
  void declare(Resource resource) {
    declared.add(resource);
  }

  /** A child as its parent lists it. One that is declared on its own beats it. */
  void addCopy(Resource child) {
    copies.add(child);
  }

  /** A subnet as {@code azurerm_virtual_network} lists it: stale, if the network has any other. */
  void addComputedSubnet(Resource subnet) {
    computedSubnets.add(subnet);
  }

  /** A resource that a plan deletes, of which its parent may still hold a copy. */
  void delete(Ref<?> id) {
    deleted.add(id);
  }

  /** Changes a resource. One that the input lacks is described, with nothing else known. */
  void change(Ref<?> subject, Origin origin, UnaryOperator<Resource> change) {
    changes.put(subject.withoutSubscription(), new Change(subject, origin, change));
  }

  /** A link resource that could concern any resource of its subject's type. */
  void linkUnknownSubject(LinkResource<?> link) {
    linksOfUnknownSubjects.put(link.subjectType(), link);
  }

  /** Shows a NIC to the visitor once all are complete, or nothing if the input lacks it. */
  void whenComplete(Ref<Nic> nic, Consumer<Optional<Nic>> visitor) {
    visits.add(new Visit(nic, visitor));
  }

  /** Every resource, complete. */
  List<Resource> resources() {
    List<Resource> resources = new ArrayList<>(declared);
    if (!copies.isEmpty() || !computedSubnets.isEmpty()) {
      resources.addAll(currentCopies());
    }
    if (!computedSubnets.isEmpty()) {
      adoptOutsideLinks();
    }
    Set<Change> applied = Sets.newIdentityHashSet();
    if (!changes.isEmpty()) {
      resources.replaceAll(resource -> changed(resource, applied));
    }
    for (Change change : changes.values()) {
      if (!applied.contains(change)) {
        resources.add(changed(described(change), applied));
      }
    }
    resources.replaceAll(this::withDoubtfulLinks);
    if (!visits.isEmpty()) {
      visit(Iterables.filter(resources, Nic.class));
    }
    return resources;
  }

  private void visit(Iterable<Nic> all) {
    ListMultimap<Ref<Nic>, Nic> nics = Multimaps.index(all, nic -> nic.id().withoutSubscription());
    for (Visit visit : visits) {
      visit
          .visitor()
          .accept(
              nics.get(visit.nic().withoutSubscription()).stream()
                  .filter(nic -> couldShareSubscription(nic.id(), visit.nic()))
                  .min(Comparator.comparing(Nic::external)));
    }
  }

  /**
   * Another configuration, or a policy, may attach a security group or a route table to a subnet
   * that is declared here. Only the network's copy of the subnet shows that. A copy that names one
   * from this input proves nothing: its link resource may have been destroyed since.
   */
  private void adoptOutsideLinks() {
    Set<Ref<?>> here = new HashSet<>(deleted);
    declared.forEach(resource -> here.add(resource.id()));
    for (Resource copy : computedSubnets) {
      for (LinkResource<?> link : LinkResource.ALL) {
        for (Ref<?> target : link.targetsOf(copy)) {
          if (here.contains(copy.id())
              && !here.contains(target)
              && target.subscription().isPresent()
              && !deleted.contains(copy.id())) {
            change(
                copy.id(),
                copy.origin().orElseThrow(),
                it -> link.targetsOf(it).isEmpty() ? link.apply(it, target) : it);
          }
        }
      }
    }
  }

  private List<Resource> currentCopies() {
    ListMultimap<Ref<?>, Ref<?>> alone = ArrayListMultimap.create();
    Set<Ref<?>> networksWithOwnSubnets = new HashSet<>();
    Stream.concat(
            declared.stream().filter(it -> !it.external()).map(Resource::id), deleted.stream())
        .filter(id -> id.parent().isPresent())
        .forEach(
            id -> {
              alone.put(id.withoutSubscription(), id);
              if (id.type() == SUBNET) {
                networksWithOwnSubnets.add(id.root().withoutSubscription());
              }
            });
    return Stream.concat(
            copies.stream()
                .filter(
                    copy ->
                        alone.get(copy.id().withoutSubscription()).stream()
                            .noneMatch(id -> couldShareSubscription(id, copy.id()))),
            computedSubnets.stream()
                .filter(
                    it -> !networksWithOwnSubnets.contains(it.id().root().withoutSubscription())))
        .toList();
  }

  private Resource changed(Resource original, Set<Change> applied) {
    Resource resource = original;
    for (Change change : changes.get(original.id().withoutSubscription())) {
      if (couldShareSubscription(change.subject(), original.id())) {
        applied.add(change);
        resource = change.apply().apply(resource);
      }
    }
    return resource;
  }

  private static Resource described(Change change) {
    ResourceType<?> type = change.subject().type();
    Resource.Builder builder = type.builder(change.subject());
    type.attributes().forEach(attribute -> attribute.setUnknown(builder));
    // Its address would pass for that of the resource itself.
    Origin place = new Origin(Optional.empty(), change.origin().file(), change.origin().line());
    return builder.external(true).origin(Optional.of(place)).build();
  }

  private Resource withDoubtfulLinks(Resource original) {
    Resource resource = original;
    for (LinkResource<?> link : linksOfUnknownSubjects.get(original.id().type())) {
      resource = link.applyPerhaps(resource);
    }
    return resource;
  }

  private static boolean couldShareSubscription(Ref<?> one, Ref<?> other) {
    return one.subscription().isEmpty() || other.subscription().isEmpty() || one.equals(other);
  }
}
