package io.github.aztopo.terraform.directory;

import io.github.aztopo.hcl.Evaluator;
import io.github.aztopo.hcl.Scope;
import io.github.aztopo.hcl.functions.Context;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.syntax.Place;
import io.github.aztopo.hcl.value.Bool;
import io.github.aztopo.hcl.value.Conversion;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.Type;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.model.InputException;
import io.github.aztopo.text.Names;
import io.github.aztopo.value.Limits;
import io.github.aztopo.value.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A root module with its inputs: what every module instance of one reading shares. */
final class Configuration {
  final Path directory;
  final Limits limits = new Limits();
  final Evaluator evaluator;
  final Installation installation;
  final Secrets secrets = new Secrets();
  final SuppliedValues supplied;
  final Set<String> warnings = new LinkedHashSet<>();
  final ModuleInstance root;

  private final Map<Path, Declarations> modules = new HashMap<>();
  private final Map<String, Lazy<Map<String, ResourceInstance>>> byId = new HashMap<>();
  private final Lazy<Integer> azurermVersion;
  private int suggestionsLeft = 50;

  Configuration(
      Path directory,
      List<RootVariables.Setting> settings,
      Map<String, String> values,
      Optional<Source> state) {
    this.directory = directory;
    this.evaluator = Evaluator.lenient(new Context(directory, limits, warnings::add));
    this.installation = new Installation(directory);
    this.supplied = new SuppliedValues(limits);
    Declarations declarations = declarationsIn(directory);
    if (!declarations.hasFiles) {
      throw new InputException("There is no .tf file in this directory. Check the path.")
          .at(directory);
    }
    this.root =
        ModuleInstance.root(this, declarations, new RootVariables(this, declarations, settings));
    this.azurermVersion = new Lazy<>("The version of azurerm", this::findAzurermVersion);
    state.ifPresent(supplied::addState);
    values.forEach((target, json) -> supplied.addGiven(target, json, root));
  }

  /** What a directory declares. A module that is called many times is parsed once. */
  Declarations declarationsIn(Path module) {
    return modules.computeIfAbsent(module, path -> Declarations.read(path, limits));
  }

  /** The value of an expression. An error gives an unknown that holds it as its failure. */
  Value evaluate(Expression expression, Scope scope) {
    return evaluate(expression, scope, Type.ANY, "");
  }

  /** As that type. {@code subject} names what has the type, should the conversion fail. */
  Value evaluate(Expression expression, Scope scope, Type type, String subject) {
    try {
      return convert(evaluator.evaluate(expression, scope), type, expression.place(), subject);
    } catch (EvaluationException e) {
      return Unknown.failed(e.getMessage());
    }
  }

  Value convert(Value value, Type type, Place place, String subject) {
    try {
      limits.step(type.isOpen() ? 0 : value.contents().size());
      return Conversion.convert(value, type);
    } catch (EvaluationException e) {
      return Unknown.failed(place + ": The value does not suit " + subject + ". " + e.problem());
    }
  }

  /** As {@link Names#suggest}, but only for the first few mistakes, since each search is slow. */
  String suggest(String mistyped, Supplier<Collection<String>> candidates) {
    return suggestionsLeft-- > 0 ? Names.suggest(mistyped, candidates.get()) : "";
  }

  /** A constant switch of a block, such as {@code nullable}. */
  Optional<Boolean> flag(Block block, String name) {
    return block
        .body()
        .argument(name)
        .map(flag -> evaluate(flag, Scope.EMPTY, Type.BOOL, name) == Bool.TRUE);
  }

  /** Whether a variable or an output is marked so that its value must not be shown. */
  boolean isSensitive(Block block) {
    return flag(block, "sensitive").orElse(false) || flag(block, "ephemeral").orElse(false);
  }

  /** The major version of azurerm, which decides its defaults. */
  int azurermVersion() {
    return azurermVersion.get();
  }

  private int findAzurermVersion() {
    return installation
        .lockedAzurermVersion()
        .orElseGet(
            () -> {
              Set<Declarations> seen = new LinkedHashSet<>();
              root.collectModules(seen);
              List<String> constraints = new ArrayList<>();
              seen.forEach(module -> constraints.addAll(module.azurermConstraints));
              return VersionConstraints.majorVersion(constraints);
            });
  }

  /** The resource of this configuration that a data source reads, if there is one. */
  @Nullable ResourceInstance managed(String type, String id) {
    return byId.computeIfAbsent(type, unused -> new Lazy<>(type, () -> indexById(type)))
        .get()
        .get(Names.fold(id));
  }

  private Map<String, ResourceInstance> indexById(String type) {
    Map<String, ResourceInstance> index = new HashMap<>();
    addToIndex(root, type, index);
    return index;
  }

  private void addToIndex(ModuleInstance module, String type, Map<String, ResourceInstance> index) {
    for (Block block : module.declarations.resources()) {
      if (block.type().equals("resource") && block.labels().get(0).equals(type)) {
        unlessCircular(
            () -> {
              for (ResourceInstance instance : module.resource(block).instances()) {
                if (instance.doubt() == null) {
                  instance.azureId().ifPresent(id -> index.put(Names.fold(id), instance));
                }
              }
            });
      }
    }
    for (Block call : module.declarations.moduleCalls()) {
      unlessCircular(
          () -> module.call(call).instances().forEach(child -> addToIndex(child, type, index)));
    }
  }

  /** What depends on the data source that is being resolved cannot be what it reads. */
  private static void unlessCircular(Runnable work) {
    try {
      work.run();
    } catch (Lazy.CycleException e) {
      // It stays out of the index, and is evaluated afresh when it is next needed.
    }
  }
}
