package io.github.aztopo.terraform.generate;

import static io.github.aztopo.terraform.syntax.AssociationKind.endOf;
import static io.github.aztopo.terraform.syntax.TerraformAddress.DEFAULT_PROVIDER;
import static java.util.stream.Collectors.toCollection;

import io.github.aztopo.model.Association;
import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.model.Ref;
import io.github.aztopo.model.Topology;
import io.github.aztopo.text.Names;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Which configuration of azurerm the generated associations use. */
public final class ProviderChoice {
  private ProviderChoice() {}

  public static String parse(String name) {
    if (!name.matches("[A-Za-z_][\\w-]*(\\.[A-Za-z_][\\w-]*)?")) {
      throw new InputException(
          "\"" + name + "\" is no provider configuration. Write one such as azurerm.spoke.");
    }
    return name;
  }

  /**
   * The root module's configuration that manages the NICs, or else the targets, if that is told.
   */
  static Optional<String> ofEnds(Topology topology, List<Association> associations) {
    Set<String> ofNics = providers(topology, associations, Association::nic);
    Set<String> used =
        ofNics.isEmpty() ? providers(topology, associations, one -> endOf(one.target())) : ofNics;
    if (used.size() > 1 && !used.contains(DEFAULT_PROVIDER)) {
      HclWithNotes.refuse(
          List.of(
              "The associations have one provider, but their ends are managed by "
                  + Names.list(used)
                  + ". Choose one with --provider or usingProvider()."));
    }
    return used.contains(DEFAULT_PROVIDER)
        ? Optional.of(DEFAULT_PROVIDER)
        : used.stream().findAny();
  }

  private static Set<String> providers(
      Topology topology, List<Association> associations, Function<Association, Ref<?>> end) {
    return associations.stream()
        .flatMap(each -> topology.originOf(end.apply(each)).flatMap(Origin::provider).stream())
        .filter(provider -> !provider.startsWith("module."))
        .collect(toCollection(TreeSet::new));
  }
}
