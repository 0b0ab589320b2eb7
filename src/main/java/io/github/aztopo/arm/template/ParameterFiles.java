package io.github.aztopo.arm.template;

import io.github.aztopo.text.Names;
import io.github.aztopo.value.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The parameters files of a deployment, of which a later one overrides an earlier. */
record ParameterFiles(List<Node> files) {
  /** These files, overriding others. */
  ParameterFiles after(List<Node> earlier) {
    return new ParameterFiles(Stream.concat(earlier.stream(), files.stream()).toList());
  }

  /** The entries of all the files. Their values are taken as they stand, never as expressions. */
  ObjectValue arguments() {
    ObjectValue arguments = new ObjectValue();
    entries().forEach(entry -> arguments.put(entry.name(), Lazy.of(JsonValues.literal(entry))));
    return arguments;
  }

  /**
   * Refuses a parameter that no template has, as Azure does: a misspelt one would leave a default
   * in force.
   */
  void checkDeclaredIn(List<Template> templates) {
    for (Node entry : entries()) {
      if (templates.stream()
          .noneMatch(template -> template.parameters().containsKey(Names.fold(entry.name())))) {
        List<String> declared =
            templates.stream()
                .flatMap(template -> template.parameters().values().stream())
                .map(Node::name)
                .toList();
        throw entry.error(
            "The template has no parameter \""
                + entry.name()
                + "\"."
                + Names.suggest(entry.name(), declared));
      }
    }
  }

  private List<Node> entries() {
    List<Node> entries = new ArrayList<>();
    for (Node file : files) {
      // The Azure CLI also takes a file that holds the entries alone.
      Node section = Keys.find(file, "parameters").orElse(file);
      if (!section.isMap()
          || Keys.find(file, "resources")
              .filter(resources -> Keys.field(resources, "value") == null)
              .isPresent()) {
        throw file.error(
            "This is no parameters file, which has \"parameters\" and no \"resources\".");
      }
      for (Node entry : section.entries().values()) {
        if (Stream.of("value", "reference", "expression")
            .allMatch(key -> Keys.field(entry, key) == null)) {
          throw entry.error(
              "A parameter is written \"name\": {\"value\": ...}, and this one is not.");
        }
        entries.add(entry);
      }
    }
    return entries;
  }
}
