package io.github.aztopo.terraform.read;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Lists;
import io.github.aztopo.terraform.azurerm.Azurerm;
import io.github.aztopo.value.Node;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Streams the instances out of a state, in either of its two formats. */
final class StateParser {
  /**
   * What to read of a state.
   *
   * @param filters gives the attributes wanted of a Terraform type, or null for none. The type is
   *     empty if it comes later in the file than the attributes.
   * @param secretNames the attributes whose sensitive parts are made unknown
   */
  record Interest(Function<String, Node.@Nullable Filter> filters, Predicate<String> secretNames) {
    static final Interest MODELLED = new Interest(Interest::modelled, Masks.FREE_TEXT::contains);
    static final Interest NOTHING = new Interest(type -> null, name -> false);

    private static Node.@Nullable Filter modelled(String type) {
      if (type.isEmpty()) {
        return name -> Azapi.READ.contains(name) ? Node.Filter.ALL : Azurerm.anyType().inside(name);
      }
      return Azapi.includes(type)
          ? name -> Azapi.READ.contains(name) ? Node.Filter.ALL : null
          : Azurerm.filter(type);
    }

    Node.@Nullable Filter filterFor(Entry entry) {
      return filters.apply(entry.type);
    }
  }

  /** Attributes that take any type, which a state file stores beside their value. */
  private static final ImmutableList<String> ANY_TYPE =
      ImmutableList.of(
          "outputs", "config", "defaults", "input", "output", "triggers_replace", "body");

  private static final ImmutableSet<String> TYPED_VALUE = ImmutableSet.of("value", "type");

  /** Where a configuration writes {@code azurerm}, a state has the provider's whole source. */
  private static final Pattern PROVIDER_SOURCE =
      Pattern.compile("provider(?:\\[\"[^\"]*/([^\"/]*)\"]|\\.)");

  private final Tokens tokens;
  private final Interest interest;
  private final Consumer<Entry> found;

  StateParser(Tokens tokens, Interest interest, Consumer<Entry> found) {
    this.tokens = tokens;
    this.interest = interest;
    this.found = found;
  }

  /** Reads the {@code values} of {@code terraform show -json}. */
  void shown() throws IOException {
    tokens.fields(
        field -> {
          if (field.equals("root_module")) {
            shownModule(true);
          }
        });
  }

  /** Reads one of the {@code resources} of a state file. */
  void stored() throws IOException {
    Entry resource = new Entry(tokens.place());
    List<Entry> instances = new ArrayList<>();
    tokens.fields(
        field -> {
          if (field.equals("instances")) {
            tokens.elements(() -> instances.add(storedInstance(resource)));
          } else if (field.equals("provider")) {
            resource.provider =
                Optional.of(PROVIDER_SOURCE.matcher(tokens.text()).replaceFirst("$1"));
          } else {
            resource.identify(field, tokens);
          }
        });
    for (Entry instance : instances) {
      instance.module = resource.module;
      instance.mode = resource.mode;
      instance.type = resource.type;
      instance.name = resource.name;
      instance.provider = resource.provider;
      instance.hideSecrets(interest.secretNames());
      found.accept(instance);
    }
  }

  private void shownModule(boolean root) throws IOException {
    // A child module's address may follow its resources.
    Entry module = new Entry(tokens.place());
    List<Entry> waiting = new ArrayList<>();
    Consumer<Entry> sink = root ? found : waiting::add;
    tokens.fields(
        field -> {
          switch (field) {
            case "address" -> module.module = tokens.text();
            case "resources" -> tokens.elements(() -> sink.accept(shownInstance()));
            case "child_modules" -> tokens.elements(() -> shownModule(false));
            default -> {}
          }
        });
    for (Entry entry : waiting) {
      entry.module = module.module;
      found.accept(entry);
    }
  }

  private Entry shownInstance() throws IOException {
    Entry entry = new Entry(tokens.place());
    tokens.fields(
        field -> {
          Node.Filter wanted = field.endsWith("values") ? interest.filterFor(entry) : null;
          if (wanted == null) {
            entry.identify(field, tokens);
          } else if (field.equals("values")) {
            entry.attributes = tokens.tree(wanted);
          } else if (field.equals("sensitive_values")) {
            entry.sensitivePaths = tokens.markedPaths(wanted);
          }
        });
    entry.hideSecrets(interest.secretNames());
    return entry;
  }

  private Entry storedInstance(Entry resource) throws IOException {
    Entry entry = new Entry(tokens.place());
    Node.Filter wanted = interest.filterFor(resource);
    tokens.fields(
        field -> {
          if (field.equals("attributes") && wanted != null) {
            entry.attributes = withoutTypes(tokens.tree(wanted));
          } else if (field.equals("sensitive_attributes") && wanted != null) {
            entry.sensitivePaths =
                Lists.transform(
                    tokens.tree(Node.Filter.ALL).list(),
                    steps -> Lists.transform(steps.list(), StateParser::step));
          } else if (field.equals("attributes_flat")
              && wanted != null
              && !resource.type.isEmpty()) {
            throw tokens.problem(
                "This resource is still in the format of Terraform 0.11. Run terraform apply -refresh-only to upgrade it.");
          } else {
            entry.identify(field, tokens);
          }
        });
    return entry;
  }

  private static Node withoutTypes(Node stored) {
    Node attributes = stored;
    for (int i = 0; stored.isMap() && i < ANY_TYPE.size(); i++) {
      Node value = stored.entries().get(ANY_TYPE.get(i));
      if (value != null && value.isMap() && value.entries().keySet().equals(TYPED_VALUE)) {
        attributes = attributes.with(value.name(), value.at("value"));
      }
    }
    return attributes;
  }

  /** An attribute's name is given bare, and a key or position together with its type. */
  private static String step(Node step) {
    Node value = step.at("value");
    return (value.isMap() ? value.at("value") : value).textOrEmpty();
  }
}
