package io.github.aztopo.model;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import org.jspecify.annotations.Nullable;

/** Replaces each name that a resource or association refers to with the ID that it means. */
final class Linking implements Rewrite {
  private final Directory directory;
  private final @Nullable Ref<?> ownersParent;

  Linking(Directory directory, @Nullable Ref<?> ownersParent) {
    this.directory = directory;
    this.ownersParent = ownersParent;
  }

  @Override
  public <T extends Resource> Ref<T> reference(Ref<T> written) {
    Ref<T> id = resolve(written);
    Resource target = directory.resource(id);
    if (target != null) {
      return target.external() ? id : id.asResolvedLink();
    }
    // Its target has been left out. With a subscription it would pass for an ID outside the input.
    boolean removed = id.isResolvedLink() && directory.candidates(id).isEmpty();
    return removed ? id.withoutSubscription() : id;
  }

  /** The one ID that a name means, or else the name. */
  <T extends Resource> Ref<T> resolve(Ref<T> written) {
    if (written.isUnknown()) {
      return written;
    }
    boolean sibling =
        ownersParent != null
            && written.parent().isEmpty()
            && written.type().parent == ownersParent.type();
    Ref<T> scoped = sibling ? written.under(requireNonNull(ownersParent)) : written;
    ImmutableList<Ref<T>> candidates = directory.candidates(scoped);
    if (candidates.size() > 1) {
      throw new InputException(directory.ambiguity(written, candidates));
    }
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    // With its parent's subscription, a mistyped name would pass for a full ID outside the input.
    return sibling ? scoped.withoutSubscription() : written;
  }
}
