package io.github.aztopo.terraform.generate;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.Topology;
import io.github.aztopo.terraform.syntax.AssociationTables;
import io.github.aztopo.terraform.syntax.Entry;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The guard of a file whose entries all take effect wherever it is used, such as one of variables.
 * It cannot keep what an input lacks, so it is not replaced unless the user lets that go.
 */
final class SingleEnvironment {
  private static final String WHY =
      "This kind of file serves one environment: write a file for each, or add the input that has it.";

  final Previous previous;
  final Removals removals;

  SingleEnvironment(
      List<Entry> last, Topology topology, Iterable<Association> next, Consent consent) {
    this.previous = new Previous(AssociationTables.of(last), topology, ModulePath.ROOT);
    this.removals = new Removals(consent);
    Set<Entry> kept = new HashSet<>();
    next.forEach(association -> previous.entryOf(association).ifPresent(kept::add));
    for (Entry entry : last) {
      if (!kept.contains(entry)) {
        previous
            .resolve(entry)
            .ifPresentOrElse(
                removals::noLongerDerived,
                () -> removals.cannotKeep(entry, WHY, previous.hasAnEnd(entry)));
      }
    }
  }

  /** Something other than an association that the last file had and the next has not. */
  void lacks(Object what) {
    removals.cannotKeep(what, WHY, false);
  }

  /**
   * What is dropped, one line each.
   *
   * @throws io.github.aztopo.mapping.MappingException if any of that needs consent
   */
  ImmutableList<String> notes() {
    HclWithNotes.refuse(removals.problems);
    return ImmutableList.copyOf(removals.notes);
  }
}
