package io.github.aztopo.analysis.outage;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.analysis.outage.Circuit.Gate;
import io.github.aztopo.model.Ref;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/**
 * Something that traffic passes through or ends at. Its gate decides whether it serves, and the
 * rest is there to say why.
 */
final class Dependency {
  /** A place among the needs of another. */
  record Use(Dependency user, int position) {}

  final Ref<?> resource;
  final Gate gate;

  /** What it relies on. Empty for an end of the line. */
  final ImmutableList<Dependency> needs;

  final List<Use> uses = new ArrayList<>(1);

  /** For an end of the line: why it does not serve, or is not sure to, with nothing lost. */
  final String note;

  /** What a reader needs to know besides, when it is down and when it is degraded. */
  final String whenDown;

  final String whenDegraded;

  Dependency(Ref<?> resource, Gate gate, String note) {
    this(resource, gate, ImmutableList.of(), note, "", "");
  }

  Dependency(
      Ref<?> resource, Gate gate, List<Dependency> needs, String whenDown, String whenDegraded) {
    this(resource, gate, ImmutableList.copyOf(needs), "", whenDown, whenDegraded);
  }

  private Dependency(
      Ref<?> resource,
      Gate gate,
      ImmutableList<Dependency> needs,
      String note,
      String whenDown,
      String whenDegraded) {
    this.resource = resource;
    this.gate = gate;
    this.needs = needs;
    for (int position = 0; position < needs.size(); position++) {
      needs.get(position).uses.add(new Use(this, position));
    }
    this.note = note;
    this.whenDown = whenDown;
    this.whenDegraded = whenDegraded;
  }

  /** Whether it serves nothing even with nothing lost. */
  boolean isIdle() {
    return gate.normal() == Availability.DOWN;
  }

  static List<Gate> gates(Collection<Dependency> needs) {
    return needs.stream().map(part -> part.gate).toList();
  }
}
