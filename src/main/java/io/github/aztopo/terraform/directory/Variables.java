package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.Scope;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Null;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The input variables of one module instance: given or defaulted, converted and validated. */
final class Variables {
  /** A value for a variable, and where it was given. */
  record Given(Value value, Place place) {}

  private final ModuleInstance module;
  private final Configuration configuration;
  private final Function<String, Optional<Given>> given;
  private final Map<String, Lazy<Value>> converted = new HashMap<>();

  Variables(
      ModuleInstance module, Configuration configuration, Function<String, Optional<Given>> given) {
    this.module = module;
    this.configuration = configuration;
    this.given = given;
  }

  /** The variable's value, or a failure if it breaks one of its validation rules. */
  Value valueOf(Block variable) {
    Value value = unvalidated(variable);
    Body body =
        variable.body().withBlocks(name -> name.equals("validation") ? 0 : Body.NOT_A_BLOCK);
    for (Block validation : body.blocks("validation")) {
      Scope scope =
          module.with(
              "var", new Namespace("var", name -> unvalidated(module.declared("var." + name))));
      if (isBroken(validation, scope)) {
        String advice =
            validation
                        .body()
                        .argument("error_message")
                        .map(message -> configuration.evaluate(message, scope))
                        .orElse(null)
                    instanceof Text text
                ? " " + text.value().strip()
                : "";
        return Unknown.failed(
            validation.place()
                + ": The value of "
                + Declarations.symbolOf(variable)
                + " is invalid."
                + advice);
      }
    }
    return value;
  }

  /**
   * Only a condition that is certainly false counts, since a false error would stop the reading.
   */
  private boolean isBroken(Block validation, Scope scope) {
    try {
      return validation
          .body()
          .argument("condition")
          .map(
              condition -> Sensitive.unmark(configuration.evaluate(condition, scope)) == Bool.FALSE)
          .orElse(false);
    } catch (Lazy.CycleException e) {
      // A rule may refer to what depends on its own variable.
      return false;
    }
  }

  private Value unvalidated(Block variable) {
    String name = variable.labels().get(0);
    return converted
        .computeIfAbsent(
            name,
            unused -> new Lazy<>(variable.place() + ": var." + name, () -> convert(variable, name)))
        .get();
  }

  private Value convert(Block variable, String name) {
    Body body = variable.body();
    Optional<Given> written = given.apply(name);
    if (written.isEmpty() && module.call != null) {
      // A misspelt argument may be meant for this variable, whose default would then be wrong.
      Optional<String> stray = module.call.strayArgument();
      if (stray.isPresent()) {
        return Unknown.failed(stray.get());
      }
    }
    Optional<Given> value =
        written
            .filter(
                one ->
                    !(Sensitive.unmark(one.value()) instanceof Null)
                        || configuration.flag(variable, "nullable").orElse(true))
            .or(
                () ->
                    body.argument("default")
                        .map(
                            fallback ->
                                new Given(
                                    configuration.evaluate(fallback, Scope.EMPTY),
                                    fallback.place())));
    if (value.isEmpty()) {
      return Unknown.failed(
          variable.place()
              + ": No value for required variable "
              + name
              + ". "
              + (module.call == null
                  ? "Give --var " + name + "=VALUE, or a --var-file."
                  : "Set it where the module is called, at " + module.call.block.place() + "."));
    }
    Type type;
    try {
      type = module.declarations.typeOf(variable, configuration.evaluator);
    } catch (EvaluationException e) {
      return Unknown.failed(e.getMessage());
    }
    return Sensitive.markIf(
        configuration.isSensitive(variable),
        configuration.convert(value.get().value(), type, value.get().place(), "var." + name));
  }
}
