package io.github.aztopo.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Replaces each name that a resource or association refers to with the ID that it means. */
final class Linking implements Rewrite {
  private final NameIndex names;
  private final @Nullable Ref<?> ownersParent;
  private final String homeGroup;

  /**
   * Links the references of one owner.
   *
   * @param homeGroup the resource group whose resources go before namesakes elsewhere, if not empty
   */
  Linking(NameIndex names, @Nullable Ref<?> ownersParent, String homeGroup) {
    this.names = names;
    this.ownersParent = ownersParent;
    this.homeGroup = homeGroup;
  }

  @Override
  public <T extends Resource> Ref<T> reference(Ref<T> written) {
    if (written.isUnknown()) {
      return written;
    }
    boolean sibling =
        ownersParent != null
            && written.parent().isEmpty()
            && written.type().parent == ownersParent.type();
    Ref<T> scoped = sibling ? written.under(requireNonNull(ownersParent)) : written;
    Ref<T> meant = names.meaning(scoped, homeGroup);
    if (meant == null) {
      return missing(scoped, sibling);
    }
    Resource target = names.resource(meant);
    return target != null && !target.external() ? meant.asFromTopology() : meant;
  }

  private <T extends Resource> Ref<T> missing(Ref<T> name, boolean sibling) {
    if (names.definedLookalike(name).isPresent()) {
      return Ref.unknown(name.type());
    }
    // With a subscription, a mistyped name or a removed resource would pass for one outside the
    // input.
    Ref<T> dangling = sibling || names.wasRemoved(name) ? name.withoutSubscription() : name;
    return dangling.hasSubscription() ? dangling : dangling.asFromTopology();
  }
}
