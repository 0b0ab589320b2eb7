package io.github.aztopo.mapping;

import com.google.common.collect.Lists;
import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.IpConfiguration;
import io.github.aztopo.model.IpVersion;
import io.github.aztopo.model.Nic;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.RefStatus;
import io.github.aztopo.model.Resource;
import io.github.aztopo.model.ResourceType;
import io.github.aztopo.model.Topology;
import io.github.aztopo.model.Vm;
import io.github.aztopo.select.Selector;
import io.github.aztopo.text.Glob;
import io.github.aztopo.text.Names;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the NIC and IP configuration through which a rule's subject joins a target. */
final class IpConfigurationChooser {
  private final Topology topology;
  private final RuleOptions<?> options;
  private final @Nullable Glob configurationName;

  IpConfigurationChooser(Topology topology, RuleOptions<?> options) {
    this.topology = topology;
    this.options = options;
    this.configurationName =
        options.ipConfiguration == null ? null : Glob.of(options.ipConfiguration);
  }

  /**
   * The one IP configuration that the rule chooses, or all of a NIC's for a security group. But if
   * the subject is in the target already through others, and the rule allows them, it stays as it
   * is and does not join a second time.
   *
   * @throws InputException if there is none, there are several, or it is not known
   */
  List<Ref<IpConfiguration>> choose(Resource subject, Targets.Target target) {
    Nic nic = subject instanceof Vm vm ? nicOf(vm) : (Nic) subject;
    boolean wholeNic = target.id().type() == ResourceType.APPLICATION_SECURITY_GROUP;
    List<Ref<IpConfiguration>> usual =
        wholeNic ? allIpv4Configurations(nic, target) : List.of(configurationOf(nic, target));
    if (topology.associations().isEmpty()) {
      return usual;
    }
    boolean anyNic = options.nic == null && options.subnet == null;
    List<Ref<Nic>> nics = anyNic && subject instanceof Vm vm ? vm.nics() : List.of(nic.id());
    List<Ref<IpConfiguration>> joined =
        nics.stream()
            .flatMap(id -> topology.associationsOf(id).stream())
            .filter(association -> association.target().equals(target.id()))
            .map(Association::ipConfiguration)
            .filter(this::isAllowed)
            .toList();
    return joined.isEmpty() || !Collections.disjoint(joined, usual) ? usual : joined;
  }

  /** Azure wants them all in the same application security groups. */
  private List<Ref<IpConfiguration>> allIpv4Configurations(Nic nic, Targets.Target target) {
    if (!nic.knows("ipConfigurations")) {
      return List.of(namedOutsideTheInput(nic));
    }
    checkSubnet(nic);
    return Lists.transform(ofVersion(nic, nic.ipConfigurations(), target), IpConfiguration::id);
  }

  private void checkSubnet(Nic nic) {
    if (options.subnet != null && !Unknowns.test(options.subnet, nic, topology)) {
      throw new InputException(
          "The NIC "
              + name(nic)
              + " is not "
              + options.subnet
              + ". Correct viaSubnet, or leave it out.");
    }
  }

  private boolean isAllowed(Ref<IpConfiguration> id) {
    return topology.status(id) != RefStatus.DANGLING
        && (configurationName == null || configurationName.matches(id.name()))
        && (options.ipVersion == null
            || topology
                .find(id)
                .filter(it -> it.knows("version") && it.version() == options.ipVersion)
                .isPresent());
  }

  private Ref<IpConfiguration> configurationOf(Nic nic, Targets.Target target) {
    if (!nic.knows("ipConfigurations")) {
      return namedOutsideTheInput(nic);
    }
    List<IpConfiguration> candidates = nic.ipConfigurations();
    checkSubnet(nic);
    if (configurationName != null) {
      Glob wanted = configurationName;
      candidates = candidates.stream().filter(it -> wanted.matches(it.name())).toList();
      if (candidates.isEmpty()) {
        throw new InputException(
            "The NIC "
                + name(nic)
                + " has no IP configuration \""
                + options.ipConfiguration
                + "\". It has: "
                + names(nic.ipConfigurations())
                + ".");
      }
    }
    return choose(nic, ofVersion(nic, candidates, target)).id();
  }

  private Nic nicOf(Vm vm) {
    if (options.nic == null && options.subnet == null) {
      return find(vm, vm.primaryNic().orElseThrow(() -> noPrimaryNic(vm)));
    }
    List<Nic> all = vm.nics().stream().map(id -> find(vm, id)).toList();
    List<Nic> nics = all;
    List<String> wanted = new ArrayList<>();
    Prefix prefix = options.nic;
    if (prefix != null) {
      List<Nic> exact =
          nics.stream().filter(nic -> nic.name().equalsIgnoreCase(prefix.text)).toList();
      nics =
          exact.isEmpty()
              ? nics.stream().filter(nic -> prefix.matches(nic.name())).toList()
              : exact;
      wanted.add("named " + prefix.text);
    }
    Selector<Resource> subnet = options.subnet;
    if (subnet != null) {
      nics = nics.stream().filter(nic -> Unknowns.test(subnet, nic, topology)).toList();
      wanted.add(subnet.toString());
    }
    if (nics.size() != 1) {
      throw new InputException(
          "The VM "
              + name(vm)
              + " has "
              + nics.size()
              + " NICs "
              + String.join(" and ", wanted)
              + ". Choose one of "
              + names(nics.isEmpty() ? all : nics)
              + " with viaNic, or leave the VM out.");
    }
    return nics.get(0);
  }

  private InputException noPrimaryNic(Vm vm) {
    return new InputException(
        "The VM "
            + name(vm)
            + (vm.nics().isEmpty()
                ? " has no NIC. Give it one, or leave it out."
                : " has no one primary NIC. Mark one, or choose with viaNic."));
  }

  private Nic find(Vm vm, Ref<Nic> id) {
    if (id.isUnknown()) {
      throw new InputException(
          "It is not known which NICs the VM " + name(vm) + " has. " + Unknowns.REMEDY);
    }
    Optional<Nic> nic = topology.find(id);
    return nic.isPresent() ? nic.get() : Unknowns.standIn(topology.resolve(id));
  }

  private Ref<IpConfiguration> namedOutsideTheInput(Nic nic) {
    if (options.ipConfiguration == null || options.ipConfiguration.contains("*")) {
      throw new InputException(
          "The IP configurations of the NIC "
              + name(nic)
              + " are not in the input. Add the input that defines it, or name one with viaIpConfiguration.");
    }
    return nic.id().child(ResourceType.IP_CONFIGURATION, options.ipConfiguration);
  }

  private List<IpConfiguration> ofVersion(
      Nic nic, List<IpConfiguration> candidates, Targets.Target target) {
    IpVersion version = target.version().orElse(options.ipVersion);
    if (options.ipVersion != null && options.ipVersion != version) {
      throw new InputException(
          topology.displayName(target.id())
              + " is "
              + version
              + ", but the rule says "
              + options.ipVersion
              + ". Remove ipVersion.");
    }
    if (candidates.size() == 1 && (version == null || candidates.get(0).version() == version)) {
      return candidates;
    }
    if (!candidates.stream().allMatch(it -> it.knows("version"))) {
      throw new InputException(
          "The address families of the NIC " + name(nic) + " are not known. " + Unknowns.REMEDY);
    }
    if (version == null
        && candidates.stream().map(IpConfiguration::version).distinct().count() > 1) {
      throw new InputException(
          "The NIC "
              + name(nic)
              + " is dual-stack, and nothing tells whether "
              + topology.displayName(target.id())
              + " is IPv4 or IPv6. Say which with ipVersion.");
    }
    List<IpConfiguration> fitting =
        candidates.stream().filter(it -> version == null || it.version() == version).toList();
    if (fitting.isEmpty()) {
      throw new InputException(
          "The NIC "
              + name(nic)
              + " has no "
              + (version == null ? "IP" : version)
              + " configuration"
              + (configurationName == null ? "" : " \"" + options.ipConfiguration + "\"")
              + " to join "
              + topology.displayName(target.id())
              + " with. Add one, or leave it out.");
    }
    return fitting;
  }

  private IpConfiguration choose(Nic nic, List<IpConfiguration> candidates) {
    if (candidates.size() == 1) {
      return candidates.get(0);
    }
    return nic.primaryIpConfiguration()
        .filter(primary -> configurationName == null && candidates.contains(primary))
        .orElseThrow(
            () ->
                new InputException(
                    "The NIC "
                        + name(nic)
                        + " could join through any of "
                        + names(candidates)
                        + ". Name one with viaIpConfiguration."));
  }

  private String name(Resource resource) {
    return topology.displayName(resource.id());
  }

  private static String names(List<? extends Resource> resources) {
    return Names.list(Lists.transform(resources, Resource::name));
  }
}
