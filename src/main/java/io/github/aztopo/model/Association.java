package io.github.aztopo.model;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.github.aztopo.text.Names;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * An IP configuration's membership of a pool or an application security group, or its binding to a
 * NAT rule. Two are equal when they join the same two ends.
 */
@Value.Immutable
@ValueStyle
@JsonDeserialize(builder = Association.Builder.class)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
@JsonPropertyOrder(value = "ipConfiguration", alphabetic = true)
public abstract class Association implements Comparable<Association> {
  Association() {}

  /** Joins {@code NIC/IPCONFIG} to {@code LB/POOL}. Either may be longer, up to a full ID. */
  public static Association toPool(String ipConfiguration, String pool) {
    return of(
        Ref.parse(ResourceType.IP_CONFIGURATION, ipConfiguration),
        Ref.parse(ResourceType.POOL, pool));
  }

  /** Joins {@code NIC/IPCONFIG} to {@code LB/RULE}. Either may be longer, up to a full ID. */
  public static Association toNatRule(String ipConfiguration, String natRule) {
    return of(
        Ref.parse(ResourceType.IP_CONFIGURATION, ipConfiguration),
        Ref.parse(ResourceType.NAT_RULE, natRule));
  }

  /** Joins {@code NIC/IPCONFIG} to {@code GATEWAY/POOL}. Either may be longer, up to a full ID. */
  public static Association toAppGatewayPool(String ipConfiguration, String pool) {
    return of(
        Ref.parse(ResourceType.IP_CONFIGURATION, ipConfiguration),
        Ref.parse(ResourceType.APP_GATEWAY_POOL, pool));
  }

  /**
   * Joins {@code NIC/IPCONFIG} to a group. Azure wants all of a NIC's IPv4 configurations in the
   * same groups.
   */
  public static Association toApplicationSecurityGroup(String ipConfiguration, String group) {
    return of(
        Ref.parse(ResourceType.IP_CONFIGURATION, ipConfiguration),
        Ref.parse(ResourceType.APPLICATION_SECURITY_GROUP, group));
  }

  /** Joins an IP configuration to any target. */
  public static Association of(
      Ref<IpConfiguration> ipConfiguration, Ref<? extends AssociationTarget> target) {
    return new Builder().ipConfiguration(ipConfiguration).target(target).build();
  }

  /** The IP configuration that joins. */
  public abstract Ref<IpConfiguration> ipConfiguration();

  /** What it joins. */
  @JsonIgnore
  public abstract Ref<? extends AssociationTarget> target();

  /** Where it was declared. */
  @Value.Auxiliary
  public abstract Optional<Origin> origin();

  /** The mapping rule that derived it, in words. */
  @Value.Auxiliary
  public abstract Optional<String> rule();

  /**
   * {@code IPCONFIG_ID|TARGET_ID} in the letter case in which Azure holds it, which importing it
   * into Terraform needs. Present only if it is known to exist.
   */
  @Value.Auxiliary
  public abstract Optional<String> azureId();

  /** This association, declared there. */
  public abstract Association withOrigin(Origin origin);

  /** The target, if it is a load balancer's pool. */
  @JsonProperty
  public final Optional<Ref<BackendPool>> pool() {
    return targetIf(ResourceType.POOL);
  }

  /** The target, if it is a NAT rule. */
  @JsonProperty
  public final Optional<Ref<NatRule>> natRule() {
    return targetIf(ResourceType.NAT_RULE);
  }

  /** The target, if it is an application gateway's pool. */
  @JsonProperty
  public final Optional<Ref<AppGatewayPool>> appGatewayPool() {
    return targetIf(ResourceType.APP_GATEWAY_POOL);
  }

  /** The target, if it is an application security group. */
  @JsonProperty
  public final Optional<Ref<ApplicationSecurityGroup>> applicationSecurityGroup() {
    return targetIf(ResourceType.APPLICATION_SECURITY_GROUP);
  }

  private <T extends Resource> Optional<Ref<T>> targetIf(ResourceType<T> type) {
    return target().type() == type ? Optional.of(target().as(type)) : Optional.empty();
  }

  /** The NIC of the IP configuration. */
  public final Ref<Nic> nic() {
    return ipConfiguration().parent(ResourceType.NIC);
  }

  /**
   * The load balancer of the target.
   *
   * @throws IllegalArgumentException unless the target is a {@link #pool} or a {@link #natRule}
   */
  public final Ref<LoadBalancer> loadBalancer() {
    return target().parent(ResourceType.LOAD_BALANCER);
  }

  /**
   * {@code group/nic/ipconfig|group/lb/target}, in lower case. It is the {@code for_each} key in
   * generated Terraform, where a change would destroy a live membership, so its form never changes.
   *
   * <p>Each type of target has keys of its own. For an application security group it is {@code
   * group/nic|group/name}, which a NIC's IP configurations share, since azurerm joins them
   * together.
   */
  public final String key() {
    Ref<?> member = applicationSecurityGroup().isPresent() ? nic() : ipConfiguration();
    return Names.fold(member + "|" + target());
  }

  /** By IP configuration, then by the type and name of the target. */
  @Override
  public final int compareTo(Association other) {
    int order = ipConfiguration().compareTo(other.ipConfiguration());
    return order != 0 ? order : target().compareTo(other.target());
  }

  @Override
  public final String toString() {
    return ipConfiguration() + " -> " + target();
  }

  Association rewrite(Rewrite rewrite) {
    return ((ImmutableAssociation) this)
        .withIpConfiguration(rewrite.reference(ipConfiguration()))
        .withTarget(rewrite.reference(target()));
  }

  static final class Builder extends ImmutableAssociation.Builder {
    // JSON has a reference as text, so the name of the field gives its type.
    @JsonProperty
    void pool(Ref<BackendPool> target) {
      target(target);
    }

    @JsonProperty
    void natRule(Ref<NatRule> target) {
      target(target);
    }

    @JsonProperty
    void appGatewayPool(Ref<AppGatewayPool> target) {
      target(target);
    }

    @JsonProperty
    void applicationSecurityGroup(Ref<ApplicationSecurityGroup> target) {
      target(target);
    }
  }
}
