package io.github.aztopo.terraform.generate;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.base.Splitter;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Ref;
import io.github.aztopo.terraform.syntax.AssociationKind;
import io.github.aztopo.terraform.syntax.Entry;
import java.util.List;
import java.util.Optional;

/**
 * The arguments of an association, in the letter case that it must keep. The provider compares IDs
 * with letter case, and replaces an association whose arguments change.
 */
record Operands(Ref<?> nic, String ipConfiguration, Ref<?> target) {
  /**
   * One in a state keeps the spelling that it has there, and one to import needs only its target
   * spelled as on the NIC. Where the input shows neither, the earlier file may have.
   */
  static Operands of(Association association, Optional<Entry> earlier) {
    Ref<?> nic = association.nic();
    Ref<?> target = association.target();
    String configuration = AssociationKind.memberOf(association);
    if (association.azureId().isEmpty()) {
      return new Operands(
          spelled(nic, earlier.flatMap(Entry::nicId).orElse("")),
          earlier.map(Entry::ipConfiguration).orElse(configuration),
          spelled(target, earlier.flatMap(Entry::targetId).orElse("")));
    }
    List<String> held = Splitter.on('|').splitToList(association.azureId().get());
    Ref<?> defined = configuration.isEmpty() ? nic : association.ipConfiguration();
    Ref<?> member =
        association.origin().flatMap(origin -> origin.address()).isPresent()
            ? spelled(defined, held.get(0))
            : inSubscriptionOf(defined, held.get(0));
    return new Operands(
        member.root(),
        configuration.isEmpty() ? "" : member.name(),
        spelled(target, held.get(held.size() - 1)));
  }

  private static Ref<?> spelled(Ref<?> id, String heldId) {
    return Ref.tryParseId(heldId).filter(inSubscriptionOf(id, heldId)::equals).orElse(id);
  }

  /** A directory tells no subscription, but the ID of an association to import does. */
  private static Ref<?> inSubscriptionOf(Ref<?> id, String heldId) {
    Optional<String> subscription = Ref.tryParseId(heldId).flatMap(Ref::subscription);
    return id.subscription().isEmpty() && subscription.isPresent()
        ? id.withSubscription(subscription.get())
        : id;
  }

  /** The ID to write for an end, if it is spelled otherwise than its definition. */
  static Optional<String> respelling(Ref<?> defined, Ref<?> spelled) {
    return defined.toString().equals(spelled.toString()) ? Optional.empty() : spelled.azureId();
  }

  String importId() {
    Ref<?> member = ipConfiguration.isEmpty() ? nic : nic.child(IP_CONFIGURATION, ipConfiguration);
    return member.text() + "|" + target.text();
  }
}
