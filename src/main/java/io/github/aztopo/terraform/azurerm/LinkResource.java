package io.github.aztopo.terraform.azurerm;

import static io.github.aztopo.model.ResourceType.NAT_GATEWAY;
import static io.github.aztopo.model.ResourceType.NIC;
import static io.github.aztopo.model.ResourceType.SUBNET;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Attribute;
import io.github.aztopo.model.NatGateway;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Subnet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * An azurerm resource that is no resource in Azure: it sets one link of another, its subject.
 *
 * @param name its Terraform type
 * @param subjectArgument holds the subject's ID
 * @param targetArgument holds the ID that the link is set to, or that is added to a list of links
 */
public record LinkResource<R extends Resource>(
    String name,
    String subjectArgument,
    ResourceType<R> subjectType,
    String targetArgument,
    Attribute<R, ?> attribute) {

  /** Every type of link resource. */
  public static final ImmutableList<LinkResource<?>> ALL =
      ImmutableList.of(
          ofSubnet("network_security_group", Subnet.SECURITY_GROUP),
          ofSubnet("route_table", Subnet.ROUTE_TABLE),
          ofSubnet("nat_gateway", Subnet.NAT_GATEWAY),
          new LinkResource<>(
              "azurerm_network_interface_security_group_association",
              "network_interface_id",
              NIC,
              "network_security_group_id",
              Nic.SECURITY_GROUP),
          new LinkResource<>(
              "azurerm_nat_gateway_public_ip_association",
              "nat_gateway_id",
              NAT_GATEWAY,
              "public_ip_address_id",
              NatGateway.PUBLIC_IPS),
          new LinkResource<>(
              "azurerm_nat_gateway_public_ip_prefix_association",
              "nat_gateway_id",
              NAT_GATEWAY,
              "public_ip_prefix_id",
              NatGateway.PUBLIC_IP_PREFIXES));

  private static LinkResource<Subnet> ofSubnet(String target, Attribute<Subnet, ?> attribute) {
    return new LinkResource<>(
        "azurerm_subnet_" + target + "_association",
        "subnet_id",
        SUBNET,
        target + "_id",
        attribute);
  }

  /** The type of resource that the link leads to. */
  public ResourceType<?> targetType() {
    return attribute.target().orElseThrow();
  }

  /** Whether a subject can have several. */
  public boolean repeats() {
    return attribute.form() == Attribute.Form.LIST;
  }

  /** The links that a resource has. One of another type has none. */
  public List<Ref<?>> targetsOf(Resource resource) {
    return resource.id().type() == subjectType
        ? Lists.transform(attribute.elements(typed(resource)), link -> (Ref<?>) link)
        : List.of();
  }

  /** The subject with this link. */
  public Resource apply(Resource subject, Ref<?> target) {
    // Sorted, as instances come in any order. Unknown references are equal, and count once.
    Set<Ref<?>> targets = new TreeSet<>(repeats() ? targetsOf(subject) : List.of());
    targets.add(target);
    Resource.Builder builder = subject.toBuilder();
    attribute.setElements(builder, List.copyOf(targets));
    if (!repeats()) {
      builder.unknownAttributes(
          Sets.difference(subject.unknownAttributes(), Set.of(attribute.name())));
    }
    return builder.build();
  }

  /** A resource that could be the subject of an instance whose own subject is unknown. */
  public Resource applyPerhaps(Resource candidate) {
    if (repeats()) {
      return candidate.toBuilder().addUnknownAttribute(attribute.name()).build();
    }
    // azurerm refuses to set a link that is set already.
    return targetsOf(candidate).isEmpty() ? attribute.hide(typed(candidate)) : candidate;
  }

  /** The arguments of the instance that makes this link. */
  public Arguments write(Ref<?> subject, Ref<?> target, Arguments.Ids ids) {
    return new Arguments()
        .put(subjectArgument, ids.link(Block.idMap(subjectType), subject))
        .put(targetArgument, ids.link(Block.idMap(targetType()), target));
  }

  private R typed(Resource resource) {
    return subjectType.javaType().cast(resource);
  }
}
