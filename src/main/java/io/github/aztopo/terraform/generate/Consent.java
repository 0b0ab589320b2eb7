package io.github.aztopo.terraform.generate;

/**
 * What the user lets a new file change in the one that it replaces.
 *
 * @param removals to drop associations that are no longer derived, although both their ends are
 *     here
 * @param pruning to drop whatever this input lacks
 * @param allSubscriptions to add or drop associations that an environment with the same names
 *     shares
 */
public record Consent(boolean removals, boolean pruning, boolean allSubscriptions) {
  public static final Consent NONE = new Consent(false, false, false);

  public Consent withRemovals() {
    return new Consent(true, pruning, allSubscriptions);
  }

  public Consent withPruning() {
    return new Consent(removals, true, allSubscriptions);
  }

  public Consent withAllSubscriptions() {
    return new Consent(removals, pruning, true);
  }
}
