package io.github.aztopo.terraform.directory;

import com.google.common.collect.ImmutableList;
import io.github.aztopo.hcl.Scope;
import io.github.aztopo.hcl.syntax.Block;
import io.github.aztopo.hcl.syntax.Body;
import io.github.aztopo.hcl.syntax.Expression;
import io.github.aztopo.hcl.value.Cause;
import io.github.aztopo.hcl.value.Dictionary;
import io.github.aztopo.hcl.value.EvaluationException;
import io.github.aztopo.hcl.value.LazyObject;
import io.github.aztopo.hcl.value.Sensitive;
import io.github.aztopo.hcl.value.Text;
import io.github.aztopo.hcl.value.Unknown;
import io.github.aztopo.hcl.value.Value;
import io.github.aztopo.terraform.syntax.TerraformAddress;
import io.github.aztopo.terraform.syntax.TerraformAddress.ModulePath;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One instance of a module, which is the scope of its expressions. */
final class ModuleInstance implements Scope {
  final Configuration configuration;
  final Declarations declarations;
  final ModulePath path;

  /** Relative to the root, as {@code path.module} gives it. */
  final Path directory;

  /** Set if it, or a module around it, stands for an unknown number of instances. */
  final Repetition.@Nullable Doubt doubt;

  final @Nullable ModuleCall call;

  private final Variables variables;
  private final String prefix;
  private final Map<String, Value> namespaces = new HashMap<>();
  private final Map<String, Lazy<Value>> values = new HashMap<>();
  private final Map<String, Lazy<Instances<ResourceInstance>>> resources = new HashMap<>();
  private final Map<String, ModuleCall> calls = new HashMap<>();
  private final Map<String, Provider> providers = new HashMap<>();

  private ModuleInstance(
      Configuration configuration,
      Declarations declarations,
      @Nullable ModuleCall call,
      ModulePath path,
      Path directory,
      Repetition.@Nullable Doubt doubt,
      Function<String, Optional<Variables.Given>> given) {
    this.configuration = configuration;
    this.declarations = declarations;
    this.call = call;
    this.path = path;
    this.prefix = path.isRoot() ? "" : path + ".";
    this.directory = directory;
    this.doubt = doubt;
    this.variables = new Variables(this, configuration, given);
  }

  static ModuleInstance root(
      Configuration configuration, Declarations declarations, RootVariables given) {
    return new ModuleInstance(
        configuration,
        declarations,
        null,
        ModulePath.ROOT,
        Path.of(""),
        null,
        name -> given.find(name).map(value -> evaluate(configuration, value, Scope.EMPTY)));
  }

  static ModuleInstance called(
      ModuleCall call,
      Repetition.Element element,
      Configuration configuration,
      Path directory,
      Declarations declarations) {
    ModulePath path =
        new ModulePath(
            ImmutableList.<TerraformAddress.ModuleCall>builder()
                .addAll(call.caller.path.calls())
                .add(new TerraformAddress.ModuleCall(call.name(), element.index()))
                .build());
    Repetition.Doubt own = element.doubt();
    return new ModuleInstance(
        configuration,
        declarations,
        call,
        path,
        directory,
        call.caller.doubt != null || own == null
            ? call.caller.doubt
            : new Repetition.Doubt("module's " + own.subject(), own.cause()),
        name ->
            call.block
                .body()
                .argument(name)
                .map(value -> evaluate(configuration, value, element.scope())));
  }

  private static Variables.Given evaluate(
      Configuration configuration, Expression value, Scope scope) {
    return new Variables.Given(configuration.evaluate(value, scope), value.place());
  }

  boolean isRoot() {
    return call == null;
  }

  /** The address of something in this instance. */
  String addressOf(String symbol) {
    return prefix + symbol;
  }

  /** The same without instance keys. */
  String qualify(String symbol) {
    return call == null ? symbol : call.address() + "." + symbol;
  }

  Block declared(String symbol) {
    Block block = declarations.find(symbol);
    if (block == null) {
      throw new EvaluationException(
          symbol + " is not declared." + configuration.suggest(symbol, declarations::symbols));
    }
    return block;
  }

  Instances<ResourceInstance> resource(Block block) {
    String symbol = Declarations.symbolOf(block);
    return resources
        .computeIfAbsent(
            symbol, unused -> new Lazy<>(block.place() + ": " + symbol, () -> instantiate(block)))
        .get();
  }

  ModuleCall call(Block block) {
    return calls.computeIfAbsent(
        block.labels().get(0), unused -> new ModuleCall(this, block, configuration));
  }

  /** The provider configuration that has this name here, such as {@code azurerm.hub}. */
  Provider provider(String name) {
    return providers.computeIfAbsent(name, unused -> Provider.find(this, name));
  }

  /** Adds what this module and those that it calls declare, whether or not they have instances. */
  void collectModules(Set<Declarations> seen) {
    if (seen.add(declarations)) {
      for (Block block : declarations.moduleCalls()) {
        call(block).sample().ifPresent(child -> child.collectModules(seen));
      }
    }
  }

  /** What its caller sees of it. */
  Value outputs() {
    return new LazyObject() {
      @Override
      public String address() {
        return path.toString();
      }

      @Override
      public @Nullable Value find(String name) {
        return declarations.find("output." + name) == null ? null : valueOf("output." + name);
      }

      @Override
      public Optional<Collection<String>> names() {
        return Optional.of(declarations.namesAfter("output."));
      }
    };
  }

  @Override
  public Value resolve(String name) {
    return namespaces.computeIfAbsent(name, this::namespace);
  }

  private Value namespace(String root) {
    return switch (root) {
      case "path" ->
          Dictionary.object(
              Map.of(
                  "module", Text.of(directory.toString().isEmpty() ? "." : slashed(directory)),
                  "root", Text.of("."),
                  "cwd", Text.of(slashed(configuration.directory.toAbsolutePath().normalize()))));
      case "terraform", "tofu" ->
          Dictionary.object(
              Map.of(
                  "workspace", Text.of(configuration.installation.workspace()),
                  "applying", Unknown.of(Cause.named("terraform.applying"))));
      case "data", "ephemeral" -> new Namespace(root, type -> members(root + "." + type));
      case "resource" -> new Namespace(root, this::members);
      case "each", "count", "self", "output", "provider" ->
          throw new EvaluationException(root + " cannot be referred to here.");
      default -> members(root);
    };
  }

  private static String slashed(Path path) {
    return path.toString().replace('\\', '/');
  }

  private Value members(String start) {
    return new Namespace(start, name -> valueOf(start + "." + name));
  }

  private Value valueOf(String symbol) {
    Lazy<Value> value = values.get(symbol);
    if (value == null) {
      Block block = declared(symbol);
      value = new Lazy<>(block.place() + ": " + symbol, () -> evaluate(block));
      values.put(symbol, value);
    }
    return value.get();
  }

  private Value evaluate(Block block) {
    return switch (block.type()) {
      case "variable" -> variables.valueOf(block);
      case "module" -> call(block).value();
      case "local", "output" ->
          Sensitive.markIf(
              configuration.isSensitive(block),
              block
                  .body()
                  .argument("value")
                  .map(value -> configuration.evaluate(value, this))
                  .orElseGet(() -> Unknown.failed(block.place() + ": This output has no value.")));
      default -> resource(block).value();
    };
  }

  private Instances<ResourceInstance> instantiate(Block block) {
    Body body = BlockObject.bodyOf(block);
    return Instances.of(
        block,
        Repetition.of(block, this, configuration),
        configuration.limits,
        element -> new ResourceInstance(this, block, body, element),
        instance -> instance);
  }
}
