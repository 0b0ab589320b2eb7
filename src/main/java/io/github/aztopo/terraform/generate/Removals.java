package io.github.aztopo.terraform.generate;

import io.github.aztopo.model.Association;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What a new file would drop, each as a note or, without the user's consent, a reason to refuse.
 */
final class Removals {
  private static final String ALLOW = "pass --allow-removals or call allowingRemovals().";
  private static final String PRUNE = "pass --prune or call pruning().";

  final Set<String> notes = new LinkedHashSet<>();
  final Set<String> problems = new LinkedHashSet<>();

  private final Consent consent;
  private final Set<String> listed = new HashSet<>();

  Removals(Consent consent) {
    this.consent = consent;
  }

  /** Both ends are here, so the membership may be live. */
  void noLongerDerived(Association association) {
    if (!listed.add(association.target().type() + association.key())) {
      return;
    }
    if (consent.removals()) {
      notes.add(association + " is no longer derived: the next apply removes it.");
    } else {
      problems.add(
          association
              + " is no longer derived, and the next apply would remove it. If that is meant, "
              + ALLOW);
    }
  }

  /** Another block declares it now, and no state shows that it has moved there. */
  void handedOver(Association association, String address) {
    if (!consent.removals()) {
      problems.add(
          association
              + " is now declared by "
              + address
              + " too, and dropping it here would remove the membership. Delete that block. To"
              + " hand it over, write a moved block and "
              + ALLOW);
    }
  }

  void pruned(Object what) {
    notes.add(what + " is pruned: the next apply removes it wherever it exists.");
  }

  /**
   * The input lacks it, or one of its ends, and the file cannot hold it back for another
   * environment.
   *
   * @param why a sentence that says why not, and what to do if it should stay
   * @param ofThisEnvironment whether one of its ends is here
   */
  void cannotKeep(Object what, String why, boolean ofThisEnvironment) {
    if (consent.pruning() || (consent.removals() && ofThisEnvironment)) {
      pruned(what);
    } else {
      problems.add(
          what
              + " is in the file but not in this input. "
              + why
              + " To drop it, "
              + (ofThisEnvironment ? ALLOW : PRUNE));
    }
  }
}
