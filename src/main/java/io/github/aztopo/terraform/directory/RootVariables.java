package io.github.aztopo.terraform.directory;

import static java.util.Objects.requireNonNull;

import io.github.aztopo.hcl.syntax.Argument;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.model.InputException;
import io.github.aztopo.value.Source;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The values given for the root module's variables, in Terraform's order of precedence. */
final class RootVariables {
  /** An option that sets variables. */
  sealed interface Setting {}

  record Assignment(String name, String text) implements Setting {}

  record VariablesFile(Path path) implements Setting {}

  private final Configuration configuration;
  private final Declarations declarations;
  private final Map<String, Supplier<Expression>> given = new HashMap<>();

  RootVariables(Configuration configuration, Declarations declarations, List<Setting> settings) {
    this.configuration = configuration;
    this.declarations = declarations;
    for (String name : declarations.namesAfter("var.")) {
      String text = System.getenv("TF_VAR_" + name);
      if (text != null) {
        given.put(name, () -> parse(name, text, "TF_VAR_" + name));
      }
    }
    List<String> files = Declarations.fileNamesIn(configuration.directory);
    for (String name : List.of("terraform.tfvars", "terraform.tfvars.json")) {
      if (files.contains(name)) {
        addFile(configuration.directory.resolve(name));
      }
    }
    for (String name : files) {
      if (Declarations.hasSuffix(name, ".auto.tfvars")) {
        addFile(configuration.directory.resolve(name));
      }
    }
    for (Setting setting : settings) {
      if (setting instanceof Assignment assignment) {
        assign(assignment.name(), assignment.text());
      } else {
        addFile(((VariablesFile) setting).path());
      }
    }
  }

  /** The expression last given for a variable. It refers to nothing. */
  Optional<Expression> find(String name) {
    return Optional.ofNullable(given.get(name)).map(Supplier::get);
  }

  private void assign(String name, String text) {
    if (declarations.find("var." + name) == null) {
      throw new InputException(undeclared(name)).at(configuration.directory);
    }
    given.put(name, () -> parse(name, text, "--var " + name));
  }

  private void addFile(Path file) {
    Body body = Declarations.parse(Source.of(file), configuration.limits);
    if (!body.blocks().isEmpty()) {
      throw body.blocks()
          .get(0)
          .place()
          .error("A file of variables holds no block. Write name = value.");
    }
    for (Argument argument : body.arguments()) {
      if (declarations.find("var." + argument.name()) == null) {
        configuration.warnings.add(argument.place() + ": " + undeclared(argument.name()));
      } else {
        given.put(argument.name(), argument::value);
      }
    }
  }

  private String undeclared(String name) {
    return "The root module declares no variable "
        + name
        + "."
        + configuration.suggest(name, () -> declarations.namesAfter("var."));
  }

  /** Text is taken as it is, unless the variable's type calls for an expression. */
  private Expression parse(String name, String text, String source) {
    Place place = new Place(source, 1);
    List<String> type =
        requireNonNull(declarations.find("var." + name))
            .body()
            .argument("type")
            .map(expression -> expression.asCode().names())
            .orElse(List.of("string"));
    return type.size() == 1 && List.of("string", "number", "bool").contains(type.get(0))
        ? new Expression.StringLiteral(text, place)
        : Expression.parse(text, place);
  }
}
