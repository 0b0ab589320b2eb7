package io.github.aztopo.terraform.generate;

/**
 * What the user lets a new file drop from the one that it replaces.
 *
 * @param removals associations that are no longer derived, although both their ends are here
 * @param pruning whatever this input lacks
 */
public record Consent(boolean removals, boolean pruning) {
  public static final Consent NONE = new Consent(false, false);

  public Consent withRemovals() {
    return new Consent(true, pruning);
  }

  public Consent withPruning() {
    return new Consent(removals, true);
  }
}
