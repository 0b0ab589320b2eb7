package io.github.aztopo.terraform.syntax;

import static io.github.aztopo.model.ResourceType.IP_CONFIGURATION;

import com.google.common.base.Splitter;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.AssociationTarget;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One association in a generated file.
 *
 * @param key its {@code for_each} key
 * @param ipConfiguration the name of the IP configuration, as it must be spelled. Empty text if the
 *     kind joins the whole NIC.
 * @param target what is looked up to find the target
 * @param pool the name of a gateway's pool, as it must be spelled. Empty text for other kinds.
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
    String pool,
    Optional<String> nicId,
    Optional<String> targetId,
    Optional<String> importId,
    Optional<String> leftTo) {

  /**
   * An entry of which only the key is known, as in a file of variables. Empty for a foreign key.
   */
  public static Optional<Entry> ofKey(AssociationKind kind, String key) {
    List<String> sides = Splitter.on('|').splitToList(key);
    List<String> member = Splitter.on('/').splitToList(sides.get(0));
    List<String> joined = Splitter.on('/').splitToList(sides.get(sides.size() - 1));
    if (sides.size() != 2
        || member.size() != (kind.joinsWholeNic() ? 2 : 3)
        || joined.size() != (kind.targetType().parent().isPresent() ? 3 : 2)
        || Stream.concat(member.stream(), joined.stream()).anyMatch(String::isBlank)) {
      return Optional.empty();
    }
    boolean inline = kind.targetType().isInline();
    Optional<String> none = Optional.empty();
    return Optional.of(
        new Entry(
            kind,
            key,
            EndName.of(EndType.NIC, member.get(0) + "/" + member.get(1)),
            kind.joinsWholeNic() ? "" : member.get(2),
            EndName.of(kind.endType, inline ? joined.get(0) + "/" + joined.get(1) : sides.get(1)),
            inline ? joined.get(2) : "",
            none,
            none,
            none,
            none));
  }

  /** The associations that it makes, once its ends are found in a topology. */
  public List<Association> associations(Topology topology, Ref<?> foundNic, Ref<?> foundTarget) {
    Ref<? extends AssociationTarget> joined =
        pool.isEmpty()
            ? foundTarget.as(kind.targetType())
            : foundTarget.child(kind.targetType(), pool);
    if (!kind.joinsWholeNic()) {
      return List.of(Association.of(foundNic.child(IP_CONFIGURATION, ipConfiguration), joined));
    }
    return topology.children(foundNic, IP_CONFIGURATION).stream()
        .filter(configuration -> configuration.version() == IpVersion.IPV4)
        .map(configuration -> Association.of(configuration.id(), joined))
        .toList();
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
        kind, key, newNic, ipConfiguration, newTarget, pool, nicId, targetId, importId, leftTo);
  }

  @Override
  public String toString() {
    return key.replace("|", " -> ");
  }
}
