package io.github.aztopo.document;

import io.github.aztopo.model.Ref;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds short text for a reference that reads back as the same reference. */
final class Spelling {
  private final Topology topology;
  // A name that thousands of resources share is costly to look up, and is asked about as often.
  private final Map<Ref<?>, Optional<Ref<?>>> meanings = new HashMap<>();

  Spelling(Topology topology) {
    this.topology = topology;
  }

  /**
   * For a reference that {@code owner} holds. In a child, a bare name means one of its siblings.
   */
  String of(Ref<?> reference, Ref<?> owner) {
    if (reference.isUnknown()) {
      return reference.text();
    }
    boolean hasSiblings =
        !owner.type().isInline() || owner.root().type() == ResourceType.APPLICATION_GATEWAY;
    Ref<?> parent = hasSiblings ? owner.parent().orElse(null) : null;
    if (parent != null && reference.type().parent().equals(Optional.of(parent.type()))) {
      Ref<?> sibling = parent.child(reference.type(), reference.name());
      if (reference.equals(meaning(sibling).orElseGet(sibling::withoutSubscription))) {
        return reference.name();
      }
    } else if (reference.type() == ResourceType.SUBNET && means(reference.name(), reference)) {
      return reference.name();
    }
    if (reference.isGenerated()) {
      // Its display name has labels in the place of its holes.
      return means(reference.shortPath(), reference) ? reference.shortPath() : reference.text();
    }
    String display = topology.displayName(reference);
    return means(display, reference) ? display : reference.text();
  }

  private boolean means(String text, Ref<?> reference) {
    return meaning(Ref.parse(reference.type(), text)).equals(Optional.of(reference));
  }

  private Optional<Ref<?>> meaning(Ref<?> written) {
    return meanings.computeIfAbsent(
        written,
        unused -> {
          List<? extends Ref<?>> candidates = topology.candidates(written);
          return candidates.size() == 1 ? Optional.of(candidates.get(0)) : Optional.empty();
        });
  }
}
