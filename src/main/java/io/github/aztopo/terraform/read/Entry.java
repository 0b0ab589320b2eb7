package io.github.aztopo.terraform.read;

import io.github.aztopo.model.InputException;
import io.github.aztopo.model.Origin;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.Index;
import io.github.aztopo.terraform.syntax.TerraformAddress.Mode;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import io.github.aztopo.value.Node;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** What a state or plan says of one instance, gathered field by field in whatever order. */
final class Entry {
  final Origin place;
  String module = "";
  String mode = "";
  String type = "";
  String name = "";
  Optional<Index> index = Optional.empty();
  Optional<String> provider = Optional.empty();
  boolean deposed;
  Node attributes;
  List<List<String>> sensitivePaths = List.of();

  Entry(Origin place) {
    this.place = place;
    this.attributes = Node.ofNull(place);
  }

  /** Takes one of the fields that say which instance this is, which all formats spell alike. */
  void identify(String field, Tokens tokens) throws IOException {
    switch (field) {
      case "module", "module_address" -> module = tokens.text();
      case "mode" -> mode = tokens.text();
      case "type" -> type = tokens.text();
      case "name" -> name = tokens.text();
      case "index", "index_key" -> index = tokens.index();
      case "deposed", "deposed_key" -> deposed = !tokens.text().isEmpty();
      default -> {}
    }
  }

  boolean isData() {
    return mode.equals("data");
  }

  TerraformAddress address() {
    try {
      if (type.isEmpty() || name.isEmpty()) {
        throw new InputException("This resource has no type or no name. Export the file again.");
      }
      return new TerraformAddress(
          ModulePath.parse(module), isData() ? Mode.DATA : Mode.MANAGED, type, name, index);
    } catch (InputException e) {
      throw e.at(place);
    }
  }

  /** Makes unknown the sensitive values that lie under a name that passes the test. */
  void hideSecrets(Predicate<String> secretNames) {
    if (Azapi.includes(type)) {
      attributes = Azapi.withParsedBody(attributes);
    }
    for (List<String> path : sensitivePaths) {
      attributes = Masks.hide(attributes, path, secretNames);
    }
  }

  Instance toInstance() {
    return Instance.at(address(), place, provider, attributes);
  }
}
