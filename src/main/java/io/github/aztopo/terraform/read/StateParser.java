package io.github.aztopo.terraform.read;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import io.github.aztopo.value.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Streams the instances out of a state, in either of its two formats. */
final class StateParser {
  /**
   * What to read of a state.
   *
   * @param types the Terraform types whose attributes are wanted
   * @param attributes how to read those
   * @param secrets the attributes whose sensitive parts are made unknown, and the way to them
   */
  record Interest(
      Predicate<String> types, Json.Reading<Object> attributes, Predicate<String> secrets) {
    static final Interest MODELLED =
        new Interest(
            Azurerm::isModelled,
            parser -> Values.read(parser, Azurerm.ATTRIBUTES::contains),
            Values.FREE_TEXT::contains);

    static final Interest NOTHING = new Interest(type -> false, parser -> "", name -> false);

    /** The type may come after the attributes. */
    boolean mayInclude(Entry entry) {
      return entry.type.isEmpty() || types.test(entry.type);
    }
  }

  /** Attributes that take any type, which a state file stores beside their value. */
  private static final ImmutableList<String> ANY_TYPE =
      ImmutableList.of("outputs", "config", "defaults", "input", "output", "triggers_replace");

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
          if (field.equals("values") && interest.mayInclude(entry)) {
            entry.attributes = tokens.read(interest.attributes());
          } else if (field.equals("sensitive_values") && interest.mayInclude(entry)) {
            entry.sensitive = tokens.tree(interest.secrets());
          } else {
            entry.identify(field, tokens);
          }
        });
    Values.mask(entry.attributes, entry.sensitive);
    return entry;
  }

  private Entry storedInstance(Entry resource) throws IOException {
    Entry entry = new Entry(tokens.place());
    tokens.fields(
        field -> {
          if (field.equals("attributes") && interest.mayInclude(resource)) {
            entry.attributes = tokens.read(interest.attributes());
          } else if (field.equals("sensitive_attributes") && interest.mayInclude(resource)) {
            entry.sensitive = tokens.tree("value"::equals);
          } else if (field.equals("attributes_flat") && interest.types().test(resource.type)) {
            throw tokens.problem(
                "This resource is still in the format of Terraform 0.11. Run terraform apply -refresh-only to upgrade it.");
          } else {
            entry.identify(field, tokens);
          }
        });
    for (String name : ANY_TYPE) {
      if (Values.object(Values.at(entry.attributes, name))
          .keySet()
          .equals(Set.of("value", "type"))) {
        Values.object(entry.attributes).put(name, Values.at(entry.attributes, name, "value"));
      }
    }
    for (Object steps : Values.list(entry.sensitive)) {
      List<String> path = Lists.transform(Values.list(steps), StateParser::step);
      if (!path.isEmpty() && interest.secrets().test(path.get(0))) {
        Values.hide(entry.attributes, path);
      }
    }
    return entry;
  }

  /** An attribute's name is given bare, and a key or position together with its type. */
  private static String step(Object step) {
    Object value = Values.at(step, "value");
    return Values.text(value instanceof Map<?, ?> ? Values.at(value, "value") : value);
  }
}
