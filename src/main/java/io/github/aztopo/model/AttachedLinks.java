package io.github.aztopo.model;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Sets;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The links that one input attaches to a resource that it only describes, as when a security team's
 * state puts a group on a subnet of the network team's. The subnet's definition cannot show such a
 * link, so a merge has to carry it over.
 */
final class AttachedLinks {
  private record Link(ResourceType<?> subject, Attribute<Resource, ?> attribute) {
    @SuppressWarnings("unchecked") // It is used only on resources of that type.
    static <R extends Resource> Link of(ResourceType<R> subject, Attribute<R, ?> attribute) {
      return new Link(subject, (Attribute<Resource, ?>) attribute);
    }
  }

  /** Those that Terraform sets through a resource of their own. */
  private static final ImmutableList<Link> LINKS =
      ImmutableList.of(
          Link.of(ResourceType.SUBNET, Subnet.SECURITY_GROUP),
          Link.of(ResourceType.SUBNET, Subnet.ROUTE_TABLE),
          Link.of(ResourceType.SUBNET, Subnet.NAT_GATEWAY),
          Link.of(ResourceType.NIC, Nic.SECURITY_GROUP),
          Link.of(ResourceType.NAT_GATEWAY, NatGateway.PUBLIC_IPS),
          Link.of(ResourceType.NAT_GATEWAY, NatGateway.PUBLIC_IP_PREFIXES));

  /** A data source tells what Azure had when it was last read, and may be stale. */
  private record Attachment(
      Attribute<Resource, ?> attribute, Ref<?> target, boolean fromDataSource) {}

  private final ListMultimap<Ref<?>, Attachment> bySubject = ArrayListMultimap.create();

  AttachedLinks(List<Topology> inputs) {
    for (Topology input : inputs) {
      for (Link link : LINKS) {
        for (Resource resource : input.all(link.subject())) {
          if (resource.external()) {
            collect(link.attribute(), resource);
          }
        }
      }
    }
  }

  private void collect(Attribute<Resource, ?> attribute, Resource description) {
    boolean dataSource = description.origin().flatMap(Origin::address).isPresent();
    for (Object element : attribute.storedElements(description)) {
      Ref<?> target = (Ref<?>) element;
      // In a data source or a list, an unknown reference says only that nothing is told.
      if (!target.isUnknown() || !(dataSource || isList(attribute))) {
        bySubject.put(description.id(), new Attachment(attribute, target, dataSource));
      }
    }
  }

  /** A resource of that input, with what any input attaches to it. */
  Resource addTo(Resource original, Topology input) {
    Resource resource = original;
    for (Attachment attachment : bySubject.get(original.id())) {
      resource = attach(attachment, original, resource, input);
    }
    return resource;
  }

  private static Resource attach(
      Attachment attachment, Resource original, Resource resource, Topology input) {
    Attribute<Resource, ?> attribute = attachment.attribute();
    Ref<?> target = attachment.target();
    ImmutableList<?> present = attribute.storedElements(resource);
    if (present.contains(target)) {
      return resource;
    }
    // The input that has both ends may have parted them since the data source was read.
    boolean doubtful =
        attachment.fromDataSource()
            && !original.external()
            && input.find(target).filter(it -> !it.external()).isPresent();
    Object link = doubtful ? Ref.unknown(target.type()) : target;
    if (isList(attribute)) {
      Set<Object> all = new LinkedHashSet<>(present);
      all.add(link);
      if (!attribute.isKnown(resource)) {
        all.add(Ref.unknown(target.type()));
      }
      return with(attribute, resource, all.stream().sorted().toList());
    }
    boolean vacant =
        present.isEmpty()
            || (present.equals(attribute.storedElements(original)) && !attribute.isKnown(original));
    if (vacant) {
      return with(attribute, resource, List.of(link));
    }
    // Two inputs set one link differently, and whichever is applied last wins.
    return attachment.fromDataSource() || target.isUnknown()
        ? resource
        : with(attribute, resource, List.of(Ref.unknown(target.type())));
  }

  private static Resource with(Attribute<Resource, ?> attribute, Resource resource, List<?> links) {
    Resource.Builder copy = resource.toBuilder();
    attribute.setElements(copy, links);
    return copy.unknownAttributes(
            Sets.difference(resource.unknownAttributes(), Set.of(attribute.name())))
        .build();
  }

  private static boolean isList(Attribute<?, ?> attribute) {
    return attribute.form() == Attribute.Form.LIST;
  }
}
