package io.github.aztopo.rules;

import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Sets;
import io.github.aztopo.model.Ref;
import io.github.aztopo.text.Names;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Compares the {@linkplain Finding#offenders offenders} of two runs. They are named as in a {@link
 * FindingKey}, so that letter case and the subscription take no part.
 */
final class Offenders {
  private Offenders() {}

  static ImmutableSortedSet<String> of(Collection<Finding> findings) {
    ImmutableSortedSet.Builder<String> names = ImmutableSortedSet.naturalOrder();
    for (Finding finding : findings) {
      for (Ref<?> offender : finding.offenders()) {
        names.add(Names.fold(offender.toString()));
      }
    }
    return names.build();
  }

  /** The finding with its new offenders named, if it has any. Its message may list only ten. */
  static Optional<Finding> beyond(Set<String> known, Finding finding) {
    Set<String> added = Sets.difference(of(List.of(finding)), known);
    if (added.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        new Finding(
            finding.rule(),
            finding.severity(),
            finding.subject(),
            finding.message() + " New: " + Names.list(added) + ".",
            finding.fix(),
            finding.azureError(),
            finding.related(),
            finding.offenders()));
  }
}
