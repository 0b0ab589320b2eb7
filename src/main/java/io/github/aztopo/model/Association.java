package io.github.aztopo.model;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import io.github.aztopo.text.Names;
import java.util.Optional;
import org.immutables.value.Value;

/**
 * An IP configuration's membership of a backend pool, or its binding to a NAT rule. Two are equal
 * when they join the same two ends.
 */
@Value.Immutable
@ValueStyle
@JsonDeserialize(builder = Association.Builder.class)
@JsonInclude(JsonInclude.Include.NON_ABSENT)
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

  /** Joins an IP configuration to a pool or a NAT rule. */
  public static Association of(
      Ref<IpConfiguration> ipConfiguration, Ref<? extends AssociationTarget> target) {
    Builder builder = new Builder().ipConfiguration(ipConfiguration);
    return target.type() == ResourceType.POOL
        ? builder.pool(target.as(ResourceType.POOL)).build()
        : builder.natRule(target.as(ResourceType.NAT_RULE)).build();
  }

  /** The IP configuration that joins. */
  public abstract Ref<IpConfiguration> ipConfiguration();

  /** The pool, unless the target is a NAT rule. */
  public abstract Optional<Ref<BackendPool>> pool();

  /** The NAT rule, unless the target is a pool. */
  public abstract Optional<Ref<NatRule>> natRule();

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

  /** This association, known to exist under that ID. */
  public abstract Association withAzureId(String azureId);

  /** This association, declared there. */
  public abstract Association withOrigin(Origin origin);

  /** This association, derived by that rule. */
  public abstract Association withRule(String rule);

  /** The pool or the NAT rule. */
  public final Ref<? extends AssociationTarget> target() {
    return pool().isPresent() ? pool().get() : natRule().orElseThrow();
  }

  /** The NIC of the IP configuration. */
  public final Ref<Nic> nic() {
    return ipConfiguration().parent(ResourceType.NIC);
  }

  /** The load balancer of the target. */
  public final Ref<LoadBalancer> loadBalancer() {
    return target().parent(ResourceType.LOAD_BALANCER);
  }

  /**
   * {@code group/nic/ipconfig|group/lb/target}, in lower case. It is the {@code for_each} key in
   * generated Terraform, where a change would destroy a live membership, so its form never changes.
   */
  public final String key() {
    return Names.fold(ipConfiguration() + "|" + target());
  }

  /** By IP configuration, then pools before NAT rules, then by target. */
  @Override
  public final int compareTo(Association other) {
    int order = ipConfiguration().compareTo(other.ipConfiguration());
    return order != 0 ? order : target().compareTo(other.target());
  }

  @Override
  public final String toString() {
    return ipConfiguration() + " -> " + target();
  }

  @Value.Check
  void checkTarget() {
    if (pool().isPresent() == natRule().isPresent()) {
      throw new InputException(
          "The association of " + ipConfiguration() + " needs either a pool or a NAT rule.");
    }
  }

  Association rewrite(Rewrite rewrite) {
    return ((ImmutableAssociation) this)
        .withIpConfiguration(rewrite.reference(ipConfiguration()))
        .withPool(rewrite.optional(pool()))
        .withNatRule(rewrite.optional(natRule()));
  }

  static final class Builder extends ImmutableAssociation.Builder {}
}
