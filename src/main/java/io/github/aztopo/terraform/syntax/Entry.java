package io.github.aztopo.terraform.syntax;

import java.util.Optional;

/**
 * One association in a generated file.
 *
 * @param key its {@code for_each} key
 * @param ipConfiguration the name of the IP configuration, as it must be spelled
 * @param nicId the ID to use in place of the NIC's own. The provider compares IDs with letter case
 *     and replaces an association whose arguments change, so one that exists keeps its spelling.
 * @param targetId the same for the target
 * @param importId the ID to import, until a state shows that done
 * @param leftTo the address that manages it, if the file does not
 */
public record Entry(
    AssociationKind kind,
    String key,
    EndName nic,
    String ipConfiguration,
    EndName target,
    Optional<String> nicId,
    Optional<String> targetId,
    Optional<String> importId,
    Optional<String> leftTo) {

  /**
   * An entry of which only the key is known, as in a file of variables. Empty for a foreign key.
   */
  public static Optional<Entry> ofKey(AssociationKind kind, String key) {
    int bar = key.indexOf('|');
    int slash = key.lastIndexOf('/', bar);
    if (slash < 0) {
      return Optional.empty();
    }
    EndName nic = EndName.of(EndType.NIC, key.substring(0, slash));
    EndName target = EndName.of(kind.targetType, key.substring(bar + 1));
    String ipConfiguration = key.substring(slash + 1, bar);
    Optional<String> none = Optional.empty();
    return nic.isWhole() && target.isWhole() && !ipConfiguration.isBlank()
        ? Optional.of(new Entry(kind, key, nic, ipConfiguration, target, none, none, none, none))
        : Optional.empty();
  }

  /** Whether the file creates it. */
  public boolean isOwned() {
    return leftTo.isEmpty();
  }

  /** Its address, as its module writes it. */
  public TerraformAddress address() {
    return TerraformAddress.keyed(
        TerraformAddress.ModulePath.ROOT, kind.resourceType, GeneratedFile.OWN_NAME, key);
  }

  public Entry between(EndName newNic, EndName newTarget) {
    return new Entry(
        kind, key, newNic, ipConfiguration, newTarget, nicId, targetId, importId, leftTo);
  }

  @Override
  public String toString() {
    return key.replace("|", " -> ");
  }
}
